import { sentencesOf } from "../comments/abridge.js";
import type { Rendered } from "./rendered.js";
import { mapSubschemas } from "./subschemas.js";

/** A long sentence with no number or code in it, which can be said once even where the comments around it differ. */
const BOILERPLATE = /^[^\d`]{100,}$/;

/**
 * Says each of some comments once, where it is nearest to the root. An installed package's comment is one line, and
 * comes first in a description, before any lines about its choices or a deprecation.
 */
export function sayOnce(root: Rendered, comments: ReadonlySet<string>): Rendered {
  const said = new Set<string>();
  const isNew = (text: string): boolean => !said.has(text) && Boolean(said.add(text));
  function unsaidPartOf(comment: string): string {
    if (said.has(comment)) return "";
    const sentences = sentencesOf(comment).filter((sentence) => !BOILERPLATE.test(sentence) || isNew(sentence));
    said.add(comment);
    return sentences.join(" ");
  }

  const queue = [{ ...root.schema }];
  for (const schema of queue) {
    const [comment = "", ...rest] = schema.description?.split("\n") ?? [];
    if (comments.has(comment)) {
      schema.description = [unsaidPartOf(comment), ...rest].join("\n").trim();
      if (!schema.description) delete schema.description;
    }
    const withCopies = mapSubschemas({ schema }, (child) => {
      const copy = { ...child.schema };
      queue.push(copy);
      return { schema: copy };
    });
    Object.assign(schema, withCopies.schema);
  }
  return { ...root, schema: queue[0] ?? root.schema };
}
