import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { createProject, createQuickProject, NATIVE, NODE_TYPES, WEATHER, WEATHER_SCHEMA } from "./support.js";

const NOISY = `import { tool, ToolError } from "toolsig";
const shout = () => {
  console.log("secret");
  console.error("secret");
  process.stdout.write("secret");
  process.stderr.write("secret");
  process.emitWarning("secret");
};
shout();
export const quiet = tool(async () => (shout(), await new Promise((done) => process.stdout.write("secret", done)), { ok: true }));
export const told = tool(() => { throw new ToolError("No such order."); });
export const thrown = tool(() => { throw new Error("secret"); });
export const stray = tool(() => new Promise<never>(() => setTimeout(() => { throw new Error("secret"); })));
export const rejected = tool(() => new Promise<never>(() => void Promise.reject(new Error("secret"))));
export const exits = tool(() => process.exit(0));
export const never = tool(() => new Promise<never>(() => {}));
export const large = tool(() => "x".repeat(900_000));
/** @destructive */
export const wipe = tool(() => "wiped");
`;
const FAILED = '{"error":{"code":"failed","message":"The tool failed."}}\n';

test("prints the spec, a result, or a refusal as JSON", () => {
  const project = createQuickProject({ "tools.ts": WEATHER });
  const provide = (args: string[], input?: string) => project.toolsig(["provide", "tools.ts", ...args], input);
  expect(JSON.parse(provide(["getWeather", "spec"]).output)).toEqual(WEATHER_SCHEMA);
  expect(JSON.parse(provide(["getWeather"], '{"location":"Boston, MA"}').output)).toMatchObject({
    location: "Boston, MA",
  });
  const refused = provide(["getWeather"], '{"location":1}');
  expect([refused.status, JSON.parse(refused.output)]).toEqual([
    3,
    { error: { code: "invalid_arguments", message: expect.stringContaining("location") } },
  ]);
  expect(provide(["nope", "spec"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("There are: getWeather"),
  });
});

test("neither logs nor exceptions reach either stream", () => {
  const project = createProject(
    {
      "tools.ts": NOISY,
      "broken.ts": `${WEATHER}throw new Error("secret");`,
      "bad.ts": "secret secret",
    },
    { ...NATIVE, ...NODE_TYPES },
  );
  const output = (...args: string[]) => project.toolsig(["provide", ...args]).output;
  expect(output("tools.ts", "quiet")).toBe('{"ok":true}\n');
  expect(JSON.parse(output("tools.ts", "quiet", "spec")).name).toBe("quiet");
  expect(output("tools.ts", "told")).toBe('{"error":{"code":"failed","message":"No such order."}}\n');
  for (const name of ["thrown", "stray", "rejected", "exits", "never"])
    expect([name, output("tools.ts", name)]).toEqual([name, FAILED]);
  for (const file of ["broken.ts", "bad.ts", "absent.ts"]) expect(output(file, "getWeather")).toBe(FAILED);
  expect(output("tools.ts", "large")).toHaveLength(900_001);
  expect(JSON.parse(output("tools.ts", "wipe")).error.code).toBe("denied");
});

test("--format ellie marks only read-only tools safe, and lets ellie's question be the approval", () => {
  const project = createQuickProject({
    "tools.ts": `${WEATHER}/** @destructive */\nexport const wipe = tool(() => "wiped");`,
  });
  const { provider } = parse(project.toolsig(["schema", "tools.ts", "--format", "ellie"]).stdout);
  expect(provider).toMatchObject([
    { name: "getWeather", command: "node", safe: true },
    { name: "wipe", safe: false },
  ]);
  expect(project.node(provider[1].args, { cwd: project.path("node_modules"), input: "{}" }).output).toBe("wiped\n");
});

test("toolsig/ellie makes a compiled script a provider", () => {
  const project = createProject(
    {
      "tsconfig.json": { compilerOptions: { module: "nodenext", types: ["node"], skipLibCheck: true } },
      "weather.ts": WEATHER,
      "noisy.ts": NOISY,
      "one.ts":
        'import { provide } from "toolsig/ellie";\nimport { getWeather } from "./weather.js";\nawait provide(getWeather);',
      "many.cts":
        'import { provide } from "toolsig/ellie";\nvoid provide(() => import("./noisy.js"), { approve: () => true });',
    },
    { ...NATIVE, ...NODE_TYPES },
  );
  expect(project.toolsig(["build"]).output).toBe("");
  expect(JSON.parse(project.node(["one.js", "spec"]).output)).toEqual(WEATHER_SCHEMA);
  expect(JSON.parse(project.node(["one.js"], { input: '{"location":"Oslo"}' }).output).location).toBe("Oslo");
  expect(project.node(["many.cjs", "wipe"]).output).toBe("wiped\n");
  expect(project.node(["many.cjs", "spec"])).toMatchObject({ status: 2, stderr: expect.stringContaining("name one") });
});
