import { expect, test } from "vitest";
import { OLLAMA } from "../../runtime/lowering/dialects/ollama.js";
import { PORTABLE } from "../../runtime/lowering/dialects/portable.js";
import { lowerParameters } from "../../runtime/lowering/lower.js";

const object = (properties) => ({ type: "object", properties });

test.each([OLLAMA, PORTABLE])("a dialect that follows no references gets shared types in place", (dialect) => {
  const city = object({ name: { type: "string" } });
  const shared = {
    ...object({ from: { $ref: "#/$defs/Address", description: "Where from." }, to: { $ref: "#/$defs/Address" } }),
    $defs: { Address: object({ city: { $ref: "#/$defs/City" } }), City: city },
  };
  const inPlace = object({ from: { ...object({ city }), description: "Where from." }, to: object({ city }) });
  expect(lowerParameters(shared, dialect)).toEqual(lowerParameters(inPlace, dialect));
});
