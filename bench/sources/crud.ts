// An API whose tools share their types: five operations on each of ten resources.
import { seededRandom } from "../model/random.js";
import { capitalised } from "../model/tools.js";
import { SCALARS, SUBJECTS } from "../model/vocabulary.js";
import { NOTATION } from "./toolsig.js";
import { membersOf } from "./typescript.js";

const RESOURCES = SUBJECTS.slice(0, 10);

const SHARED = `import { type Int, tool, toolset } from "toolsig";
declare const stored: never;
interface Address { street: string; city: string; postcode: string; /** A two-letter code */ country: string }
interface Money { /** In the smallest unit */ amount: Int; currency: "USD" | "EUR" | "GBP" }
interface Page<Item> { items: Item[]; /** Null on the last page */ next: string | null }
`;

function resource(subject: string, members: string): string {
  const type = capitalised(subject);
  return `interface ${type}Fields ${members.replace(/}$/, "address?: Address;\ntotal: Money;\n}")}
interface ${type} extends ${type}Fields { id: string; createdAt: Date; updatedAt: Date }
export const ${subject}Tools = toolset([
  /** Lists each ${subject}, the newest first */
  tool(function list${type}s(cursor?: string, limit: Int = 20): Page<${type}> { return stored; }),
  /** Gets one ${subject} */
  tool(function get${type}(id: string): ${type} { return stored; }),
  /** Creates a new ${subject} */
  tool(function create${type}(fields: ${type}Fields): ${type} { return stored; }),
  /** Replaces the fields of one ${subject} */
  tool(function update${type}(id: string, fields: ${type}Fields): ${type} { return stored; }),
  /** Deletes one ${subject} */
  tool(function delete${type}(id: string): void {}),
]);`;
}

export function crudModule(): string {
  const random = seededRandom();
  const resources = RESOURCES.map((subject) =>
    resource(subject, membersOf(random.sample(SCALARS, 6), NOTATION).replace(/\$(?=[A-Z])|(?<= )\$/g, subject)),
  );
  const all = `export const tools = toolset(${RESOURCES.map((subject) => `${subject}Tools`).join(", ")});`;
  return [SHARED, ...resources, all].join("\n");
}
