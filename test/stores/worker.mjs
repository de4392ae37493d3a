// One server process of an application. It answers each message, which is a model's call for some user.
import KeyvRedis from "@keyv/redis";
import KeyvValkey from "@keyv/valkey";
import Keyv from "keyv";
import { forOpenAI, fromSchema, toolset } from "toolsig";
import { paged } from "toolsig/paged";

const { adapter, url, ttl } = JSON.parse(process.argv[2]);
const store = new Keyv(new { KeyvRedis, KeyvValkey }[adapter](url), { ttl });
const parameters = { type: "object", properties: { value: {} } };
const echo = fromSchema({ name: "echo", parameters, annotations: { readOnlyHint: true } }, ({ value }) => value);
const gpt = forOpenAI(paged(toolset(echo), { store, owner: ({ user }) => user }));

process.on("message", async ({ name, args, user }) => {
  const errors = [];
  const tool_calls = [{ id: "1", function: { name, arguments: JSON.stringify(args) } }];
  const onError = (error) => errors.push(error.message);
  const [{ content }] = await gpt.run({ choices: [{ message: { tool_calls } }] }, { context: { user }, onError });
  process.send({ content, errors });
});
