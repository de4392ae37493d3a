// examples/use-chat, from the packed package, in a real browser.
import { execSync, spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { chatStream } from "../frameworks/chat-stream.js";
import { serve } from "../providers/loopback.js";
import { createConsumer, ROOT } from "../support/consumer.js";

const OWN = ["ai", "@ai-sdk/openai", "@ai-sdk/react", "react", "react-dom", "@types/react", "@types/react-dom"];
const project = createConsumer({
  ...Object.fromEntries(OWN.map((name) => [name, `test/integrations/node_modules/${name}`])),
  vite: "node_modules/vite",
  "@types/node": "node_modules/@types/node",
  typescript: "node_modules/typescript7",
});
cpSync(join(ROOT, "examples/use-chat"), project.root, { recursive: true });
afterAll(() => project.remove());

/** Starts the example, and gives its address. */
async function start(modelUrl: string) {
  const env = { PATH: process.env.PATH, NO_COLOR: "1", OPENAI_BASE_URL: modelUrl, OPENAI_API_KEY: "dummy" };
  const args = ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0"];
  const vite = spawn(process.execPath, args, { cwd: project.root, env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void vite.kill());
  for await (const line of createInterface(vite.stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error("Vite did not start.");
}

async function openPage(address: string) {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(address);
  return page;
}

test("the example's types hold", () => {
  expect(project.node(["node_modules/typescript/bin/tsc"])).toMatchObject({ status: 0, output: "" });
});

test("the page shows typed results, a stream's progress, and an approval that is denied and then given", async () => {
  const order = { orderId: "A-1" };
  const refund = () => chatStream([["refund", order]]);
  const { url, requests } = await serve(
    chatStream([["getOrder", { id: "A-1" }]]),
    chatStream([
      ["getOrder", order],
      ["trackParcel", order],
    ]),
    refund(),
    refund(),
    chatStream(),
  );
  const page = await openPage(await start(url));
  // The progress passes quickly, so the page itself keeps all that it has shown.
  await page.getByLabel("Message").waitFor();
  await page.evaluate(`{
    window.shown = "";
    new MutationObserver(() => { shown += document.body.innerText; })
      .observe(document.body, { subtree: true, childList: true, characterData: true });
  }`);
  await page.getByLabel("Message").fill("Where is A-1? Then refund it.");
  await page.keyboard.press("Enter");

  await page.getByText("Refund A-1 to your card?").waitFor();
  await page.getByRole("button", { name: "Deny" }).click();
  await page.getByText("Not refunded").waitFor();
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByText("Done.").waitFor();

  expect(await page.evaluate("shown")).toMatch(/at the (warehouse|van)/);
  expect(await page.locator("p").allInnerTexts()).toEqual([
    "Where is A-1? Then refund it.",
    "Kettle, ordered on 2027-01-02",
    "The parcel is at your door",
    "Not refunded",
    "Refunded 4500 cents",
    "Done.",
  ]);
  const answersIn = ({ messages }) => messages.flatMap(({ role, content }) => (role === "tool" ? content : []));
  expect(answersIn(requests[1])).toEqual([expect.stringContaining("orderId")]);
  expect(answersIn(requests[4]).slice(1)).toEqual([
    '{"item":"Kettle","placed":"2027-01-02T00:00:00.000Z"}',
    '{"place":"your door","isDelivered":true}',
    expect.stringContaining("denied"),
    '{"cents":4500,"to":"card"}',
  ]);
}, 240_000);
