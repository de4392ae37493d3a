import { beforeAll, expect, test } from "vitest";
import { allPages, bodyOf, handleIn, issues, log, open, tokensIn } from "./support.js";

const tools = open({ tokens: 300 });
const items = issues(60).map((issue) => ({ ...issue, labels: [{ name: "bug" }] }));
let handle: string;
const read = (args: object) => tools.read({ handle, ...args });
const dataOf = async (args: object) => JSON.parse(bodyOf(await read(args)));

beforeAll(async () => {
  handle = handleIn(await tools.send({ total: 60, "a/b": { raw: '{"deep":[7]}' }, items }));
});

test("a path is a JSON Pointer, and leads into a string that holds JSON", async () => {
  expect(await dataOf({ path: "/items/41/user" })).toEqual({ login: "user6", admin: false });
  expect([await read({ path: "total" }), await read({ path: "/a~1b/raw/deep/0" })]).toEqual(["60", "7"]);
});

test("a part that is too large for a page is named by its path", async () => {
  const whole = { total: 60, "a/b": { raw: '{"deep":[7]}' }, items: "… 60 rows: read the path /items" };
  for (const args of [{}, { path: "/" }, { path: "", search: "", fields: [], offset: 0 }])
    expect(await dataOf(args)).toEqual(whole);
});

test("fields pick columns, at any depth", async () => {
  const pages = await allPages(read, { path: "/items", fields: ["id", "user/login", "labels/name"] });
  expect(pages.flatMap((page) => JSON.parse(bodyOf(page)))).toEqual(
    items.map(({ id, user }) => ({ id, "user/login": user.login, "labels/name": ["bug"] })),
  );
  expect(await dataOf({ fields: ["total"] })).toEqual({ total: 60 });
});

test("without a path, columns and an offset are those of the one large list", async () => {
  expect(await dataOf({ fields: ["id"], offset: 58 })).toEqual([{ id: 58 }, { id: 59 }]);
  expect(await dataOf({ offset: 59 })).toEqual([items[59]]);
});

test("a search gives whole rows with their paths, in any case, and takes fields", async () => {
  expect(await read({ search: "NUMBER 42" })).toBe(
    `[1 of 1 matches. This is the end.]\n/items/42: ${JSON.stringify(items[42])}`,
  );
  expect(bodyOf(await read({ search: '"id":17,', fields: ["title"] }))).toBe('/items/17: {"title":"Issue number 17"}');
  expect(await read({ search: "a.*" })).toBe("Nothing holds that text. Try a shorter one.");
});

test("a search of text gives lines, exact capitals first, and only what is near a match in a long line", async () => {
  const text = `${log(200)}\r\nan error\r\nan ERROR\r\n${"pad ".repeat(900)}Error here ${"pad ".repeat(900)}`;
  const own = { handle: handleIn(await tools.send(text)) };
  const [first, second, third] = bodyOf(await read({ ...own, search: "ERROR" })).split("\n");
  const at = text.indexOf("an ERROR");
  expect([first, second]).toEqual([`line 202, character ${at}: an ERROR`, `line 201, character ${at - 10}: an error`]);
  expect(third).toMatch(/^line 203, character \d+: ….{20,40}Error here.{20,40}…$/);
  expect(bodyOf(await read({ ...own, offset: at }))).toMatch(/^an ERROR/);
});

test.for<[object, string]>([
  [{ path: "/itmes" }, 'Nothing is at "/itmes". The paths there are: /total, /a~1b, /items'],
  [{ path: "/items/60" }, "The paths there are: /items/0 to /items/59"],
  [{ path: "/items/length" }, "The paths there are: /items/0 to /items/59"],
  [{ path: "/items/0/constructor" }, "/items/0/id, /items/0/title"],
  [{ path: "/total/x" }, 'The path "/total" has no parts.'],
  [
    { path: "/items", fields: ["id", "name"] },
    'There is no field "name". The fields here are: id, title, state, user, labels',
  ],
  [{ path: "/items/3", fields: ["name"] }, "The fields here are: id, title"],
  [{ path: "/total", fields: ["name"] }, "There are none here."],
  [{ path: "/items", offset: 60 }, "That is past the end: there are 60 rows."],
  [{ offset: -1 }, "Invalid arguments"],
  [{ handle: "res_123" }, "That handle is unknown."],
])("%j is answered with what is right", async ([args, message]) => {
  expect(await read(args)).toSatisfy((answer: string) => answer.startsWith("Error: ") && answer.includes(message));
});

test("the right paths and fields are listed only as far as the budget goes", async () => {
  const wide = Object.fromEntries(issues(900).map(({ id }) => [`key${id}`, id]));
  const own = { handle: handleIn(await tools.send(wide)) };
  for (const args of [{ path: `/${"nope ".repeat(999)}` }, { fields: ["nope"] }]) {
    const answer = await read({ ...own, ...args });
    expect([answer, tokensIn(answer) <= 300]).toEqual([expect.stringMatching(/key0, .* and \d+ more$/), true]);
  }
});
