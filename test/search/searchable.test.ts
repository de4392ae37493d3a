import { type AnyTool, fromSchema, toolset } from "toolsig";
import { searchable } from "toolsig/search";
import { describe, expect, test, vi } from "vitest";
import { ask, openShop } from "./shop.js";

const namesOf = (tools: Iterable<AnyTool>) => [...tools].map(({ schema }) => schema.name);

describe("the ranking", () => {
  const described = (name: string, description: string, properties = {}) =>
    fromSchema({ name, description, parameters: { type: "object", properties } }, () => name);
  const { search } = searchable(
    toolset(
      described("getHTTPStatus", "Checks a site"),
      described("airquality", "Reads a sensor"),
      described("book_table", "Reserves a table in a restaurant"),
      described("convert", "Changes one unit into another", { to: { enum: ["celsius", "fahrenheit"] } }),
      described("tenki", "指定した都市の天気予報を取得します"),
      described("huilv", "查询两种货币之间的汇率"),
      described("meteo", "Donne les prévisions pour une ville"),
      described("pogoda", "Показывает прогноз погоды"),
      described("route", "Plans a trip", { to: { type: "string", examples: ["Gare du Nord"] } }),
    ),
  );

  test.for([
    ["what is the http status of my page", "getHTTPStatus"],
    ["air quality today", "airquality"],
    ["I need restaurants and reservations", "book_table"],
    ["20 degrees in Fahrenheit", "convert"],
    ["東京の天気は？", "tenki"],
    ["美元汇率是多少", "huilv"],
    ["PREVISIONS de demain", "meteo"],
    ["какая погода завтра", "pogoda"],
    ["get me to the Gare du Nord", "route"],
    ["convert", "convert"],
  ])("finds the tool for %s", ([query, name]) => {
    expect(namesOf(search(query, 1))).toEqual([name]);
  });

  test("reads an example that is prose, and no code", () => {
    const shop = searchable(openShop().tools);
    expect([namesOf(shop.search("a broken parcel")), shop.search("zebra")]).toEqual([["refund"], []]);
  });

  test("gives nothing that does not match", () => {
    expect([search("zzzz"), search("the of"), search("")]).toEqual([[], [], []]);
  });
});

describe("a searchable toolset", () => {
  test("shows a few tools, and finds the rest as declarations", async () => {
    const tools = searchable(openShop().tools, { always: ["getOrder"], limit: 1 });
    expect(namesOf(tools)).toEqual(["getOrder", "search_tools", "call_tool"]);
    const found = await ask(tools, "search_tools", { query: "list orders" });
    expect(found).toContain("listOrders(args?:{\n// How many @maximum 50 @default 2\nlimit?:integer})");
    expect(found).not.toMatch(/getOrder|refund/);
    expect(await ask(tools, "search_tools", { query: "zzzz" })).toContain("No tool matches");
  });

  test("takes another ranking, which cannot bring in a tool from outside", async () => {
    const rank = async () => ["refund", "nonsense", openShop().tools.get("notify")];
    const tools = searchable(openShop().tools.pick("notify", "getOrder"), { rank });
    expect(namesOf(await tools.search("anything"))).toEqual(["notify"]);
  });

  test("calls a tool as if the model had: repaired, with the context, reported and cut", async () => {
    const onCall = vi.fn();
    const args = { name: "listOrders", arguments: '{"limit":"1"}' };
    expect(await ask(searchable(openShop().tools), "call_tool", args, { onCall })).toBe(
      '[{"id":"ann0","status":"open","placedAt":"1970-01-01T00:00:00.000Z"}]',
    );
    expect(onCall.mock.calls).toMatchObject([[{ name: "listOrders", id: "c1", arguments: { limit: 1 } }]]);
  });

  test("asks for approval of the tool that is really called", async () => {
    const { tools, log } = openShop();
    const args = { name: "refund", arguments: { orderId: "o1" } };
    expect(await ask(searchable(tools), "call_tool", args)).toContain("not approved");
    expect(await ask(searchable(tools), "refund", args.arguments)).toContain("not approved");
    const approve = vi.fn(() => true);
    await ask(searchable(tools), "call_tool", args, { approve });
    expect(approve.mock.calls).toEqual([[{ name: "refund", id: "c1", arguments: { orderId: "o1", cents: 500 } }]]);
    expect(log).toEqual(["refund o1 500"]);
  });

  test("shows the declaration with a refusal, and suggests a name", async () => {
    const tools = searchable(openShop().tools);
    expect(await ask(tools, "call_tool", { name: "getOrder" })).toMatch(
      /id: expected a string[\s\S]*getOrder\(args:\{id:string\}\)/,
    );
    expect(await ask(tools, "call_tool", { name: "getOrdr" })).toContain('Did you mean "getOrder"?');
    expect(await ask(tools, "call_tool", { arguments: {} })).toContain("name: expected a string");
  });

  test("runs middleware around the real tool, wherever it was added", async () => {
    const seen: string[] = [];
    const logging = (label: string) => (call, next) => seen.push(`${label} ${call.name}`) && next();
    const tools = toolset(searchable(openShop().tools.use(logging("c"))).use(logging("d")))
      .use(logging("a"))
      .prefix("shop_");
    await ask(tools, "shop_call_tool", { name: "getOrder", arguments: { id: "o1" } });
    expect(seen).toEqual(["a getOrder", "c getOrder", "d getOrder"]);
  });

  test("cannot reach a tool that a filter has left out", async () => {
    const all = searchable(openShop().tools, { always: ["refund"] });
    const tools = all.filter(({ schema }) => schema.name !== "refund");
    expect(await ask(tools, "call_tool", { name: "refund" }, { approve: () => true })).toContain("Unknown tool");
    expect(tools.search("money back")).toEqual([]);
    expect(() => toolset(all).filter(Boolean)).toThrow("Filter the tools before searchable()");
  });
});

test("a search for several exact names finds them all", () => {
  const verbs = ["get", "list", "create", "update", "delete"];
  const names = ["issue", "issue_comment", "pull_request", "pull_request_comment", "user"].flatMap((noun) =>
    verbs.map((verb) => `${verb}_${noun}`),
  );
  const { search } = searchable(
    toolset([...names, ...verbs].map((name) => fromSchema({ name, description: name }, () => 0))),
  );
  const found = (query: string) => search(query).map(({ schema }) => schema.name);
  const mixed = ["delete_user", "get_issue", "list_pull_request_comment", "update", "create_issue_comment"];
  for (const wanted of [mixed, verbs]) {
    const quoted = wanted.map((name) => `\`${name}\``);
    for (const query of [
      wanted.join(" "),
      `select:${wanted}`,
      JSON.stringify(wanted),
      `I need ${quoted.join(" and ")}.`,
    ])
      expect(found(query).sort(), query).toEqual(wanted.toSorted());
  }
  expect(found("what the pull request comment says, and then delete_user.")[0]).toBe("delete_user");
  expect(found("delete a user")[0]).toBe("delete_user");
});
