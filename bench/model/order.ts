// The tool for measures of one tool, whose arguments can be of any size.
import { type Call, callOf } from "./calls.js";
import { seededRandom } from "./random.js";
import type { Field, Json, Shape, ToolModel } from "./shapes.js";
import { sampleOf } from "./values.js";
import { LISTS, SCALARS } from "./vocabulary.js";

function stock(name: string, more?: Partial<Field>): Field {
  const field = [...SCALARS, ...LISTS].find((each) => each.name === name);
  if (!field) throw new Error(`The vocabulary has no field "${name}".`);
  return { ...field, description: field.description?.replace("$", "order"), ...more };
}

const ITEM: Shape = {
  kind: "object",
  fields: [
    stock("title"),
    stock("quantity"),
    stock("amount"),
    stock("currency"),
    stock("labels", { optional: true }),
    {
      name: "shipTo",
      description: "Where this item goes, if not to the customer",
      shape: { kind: "object", fields: [stock("city"), stock("country")] },
      optional: true,
    },
  ],
};

export const ORDER_TOOL: ToolModel = {
  name: "placeOrder",
  description: "Place an order for a customer.",
  style: "positional",
  parameters: [
    stock("owner", { name: "customer" }),
    stock("priority", { optional: true, default: "normal" }),
    stock("limit", { name: "withinDays", description: "The days allowed for delivery", optional: true, default: 5 }),
    { name: "items", description: "What to order", shape: { kind: "array", items: ITEM }, optional: true },
  ],
};

/** A call whose text is as long as asked, to within one item. The shortest is 60 bytes. */
export function orderCall(bytes: number): Call {
  const random = seededRandom();
  const heading = { customer: "Ada Okafor", priority: "urgent", withinDays: 3 };
  const items: Json[] = [];
  for (let length = JSON.stringify(heading).length; length < bytes; ) {
    items.push(sampleOf(ITEM, random));
    length += JSON.stringify(items.at(-1)).length + 1;
  }
  return callOf(ORDER_TOOL, items.length > 0 ? { ...heading, items } : heading);
}
