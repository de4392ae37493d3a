import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { fromSchema, tool, toolset } from "toolsig";
import { declarations } from "toolsig/search";
import { expect, test } from "vitest";
import { compileAndRun, VIRTUAL_FILE } from "../transformer/compile.js";
import { classicProgram } from "../transformer/engines.js";
import { mutationsOf, PRELUDE, types } from "../transformer/generated-types.js";
import { openShop } from "./shop.js";

/** The indexes of the lines that do not compile after some declarations, which must themselves compile. */
function refusedLines(declared: string, lines: string[]): Set<number> {
  const program = classicProgram({ [VIRTUAL_FILE]: `${declared}\n${lines.join("\n")}\nexport {};` });
  const file = program.getSourceFile(VIRTUAL_FILE);
  const first = declared.split(/\r\n|[\n\r\u2028\u2029]/).length;
  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  const refused = errors.map(({ start }) => file.getLineAndCharacterOfPosition(start).line - first);
  expect(errors.filter((_, index) => refused[index] < 0).map(({ messageText }) => messageText)).toEqual([]);
  return new Set(refused);
}

test("each named type is written once, with every comment, bound and default", () => {
  expect(declarations(openShop().tools)).toMatchInlineSnapshot(`
    "type integer=number
    type Status="open"|"shipped"
    // A customer's order
    interface Order{id:string;status:Status
    // @format date-time
    placedAt:string}
    declare const tools:{
    // Looks an order up
    getOrder(args:{id:string}):Promise<Order>
    // Lists the user's orders
    listOrders(args?:{
    // How many @maximum 50 @default 2
    limit?:integer}):Promise<Order[]>
    // Sends a message to a customer
    notify(args:{text:string}):Promise<number>
    // Gives a customer their money back
    refund(args:{orderId:string
    // @default 500
    cents?:number}):Promise<null>
    }"
  `);
});

test("the compiler accepts exactly the shapes that the tools take and give", () => {
  const seed = 20270102;
  const cases = fc.sample(types, { seed, numRuns: 120 });
  const { exports } = compileAndRun(
    `import { tool } from "toolsig";\n${PRELUDE}\n${cases
      .map(
        ({ text }, index) =>
          `type T${index} = ${text};\nexport const t${index} = tool((value: T${index}, _?: 0): T${index} => value);`,
      )
      .join("\n")}`,
  );
  const ajv = new Ajv2020({ strict: false });
  // TypeScript has no patterns or item counts, which are in the comments.
  const shapeOf = (schema) =>
    JSON.parse(JSON.stringify(schema), (key, node) =>
      key === "pattern"
        ? undefined
        : key !== "properties" && node?.properties
          ? { additionalProperties: false, ...node }
          : node,
    );
  const trials = cases.flatMap(({ text, values }, index) => {
    const isValid = ajv.compile(shapeOf(exports[`t${index}`].schema.parameters));
    const valid = fc.sample(values, { seed: seed + index, numRuns: 3 });
    const all = [
      ...valid,
      ...valid.flatMap((value) => fc.sample(mutationsOf(value), { seed: seed + index, numRuns: 3 })),
    ];
    return all.flatMap((value) =>
      [
        `tools.t${index}({ value: ${JSON.stringify(value)} });`,
        `{ const sent: Awaited<ReturnType<typeof tools.t${index}>> = ${JSON.stringify(value)}; }`,
      ].map((line) => ({ text, line, isValid: isValid({ value }) })),
    );
  });
  const refused = refusedLines(
    declarations(toolset(exports)),
    trials.map(({ line }) => line),
  );
  expect(trials.filter(({ isValid }, index) => isValid === refused.has(index))).toEqual([]);
  expect(Math.min(refused.size, trials.length - refused.size)).toBeGreaterThan(500);
});

test("a user's text stays inside its comment or string", () => {
  const text = '*/ declare const escaped: 1; /* " \\ \u2028 // \n@ts-expect-error\r escaped: 1; `';
  const properties = {
    [text]: { type: "string", enum: [text], description: text, default: text },
    path: { type: "string", pattern: "^a*/" },
  };
  const tools = ["new", "a.b-c", "1st"].map((name) =>
    fromSchema({ name, description: text, parameters: { type: "object", properties } }, () => 0),
  );
  const literal = JSON.stringify(text).replace("\u2028", "\\u2028");
  const lines = [`tools.new({ ${literal}: ${literal} });`, 'tools["a_b-c"]();', "tools._1st({});", "escaped;"];
  expect(refusedLines(declarations(tools), lines)).toEqual(new Set([3]));
});

test("types that share a name stay apart, and a recursive one is written once", () => {
  interface Tree {
    children: Tree[];
  }
  const [plant, fell] = [
    tool((tree: Tree, _?: 0) => tree, { name: "plant" }),
    tool((trees: Tree[]) => trees.length, { name: "fell" }),
  ];
  function other() {
    type Tree = { species: string };
    return tool((): Tree => ({ species: "oak" }), { name: "identify" });
  }
  const text = declarations([plant, fell, other()]);
  expect(text.match(/interface \w+/g)).toEqual(["interface Tree", "interface Tree2"]);
  expect(
    refusedLines(text, [
      "tools.fell({ trees: [{ children: [{ children: [] }] }] });",
      "tools.fell({ trees: [{ species: '' }] });",
    ]),
  ).toEqual(new Set([1]));
});
