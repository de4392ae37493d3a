import type { Rendered } from "./rendered.js";
import { mapSubschemas } from "./subschemas.js";

/**
 * Says each of some comments once, where it is nearest to the root. An installed package's comment is one line, and
 * comes first in a description, before any lines about its choices or a deprecation.
 */
export function sayOnce(root: Rendered, comments: ReadonlySet<string>): Rendered {
  const said = new Set<string>();
  const queue = [{ ...root.schema }];
  for (const schema of queue) {
    const [comment = "", ...rest] = schema.description?.split("\n") ?? [];
    if (said.has(comment) && rest.length > 0) schema.description = rest.join("\n");
    else if (said.has(comment)) delete schema.description;
    else if (comments.has(comment)) said.add(comment);
    const withCopies = mapSubschemas({ schema }, (child) => {
      const copy = { ...child.schema };
      queue.push(copy);
      return { schema: copy };
    });
    Object.assign(schema, withCopies.schema);
  }
  return { ...root, schema: queue[0] ?? root.schema };
}
