// A Llama that knows one thing: to open a call when its turn comes. After that, every token is as likely as any other.
// So whatever in a call is not noise comes from the server's grammar, which is what the tests are about.
import { toGguf } from "./gguf.js";

const SPECIAL = ["<unk>", "<s>", "</s>"];
const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
const [TURN, CALL] = ["[assistant]", "<tool_call>\n"];
const MARKS = [TURN, CALL];
const TOKENS = [...SPECIAL, ...BYTES, ...MARKS];
const KIND = { unknown: 2, control: 3, userDefined: 4, byte: 6 };
const WIDTH = 32;

/** Hermes's form of a call. llama.cpp learns the form by rendering the template, and builds its grammar around it. */
const TEMPLATE = [
  "{% for message in messages %}[{{ message.role }}]{{ message.content or '' }}",
  "{% for call in message.tool_calls or [] %}<tool_call>\n",
  '{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}\n</tool_call>',
  "{% endfor %}</s>{% endfor %}",
  "{% if add_generation_prompt %}[assistant]{% endif %}",
].join("");

/** The tools are named but not shown, since this model has no use for them and a long prompt takes time. */
const TOOLS = "{% for tool in tools or [] %}[tool {{ tool.function.name }}]{% endfor %}";

export function generateModel(): Buffer {
  const tensor = (name: string, ...shape: number[]) => ({
    name: `${name}.weight`,
    shape,
    values: new Float32Array(shape.reduce((size, side) => size * side)),
  });
  const kinds = [
    KIND.unknown,
    KIND.control,
    KIND.control,
    ...BYTES.map(() => KIND.byte),
    ...MARKS.map(() => KIND.userDefined),
  ];
  const metadata = {
    "general.architecture": "llama",
    "llama.context_length": 8192,
    "llama.embedding_length": WIDTH,
    "llama.feed_forward_length": WIDTH,
    "llama.block_count": 1,
    "llama.attention.head_count": 1,
    "llama.attention.layer_norm_rms_epsilon": 1e-5,
    "tokenizer.ggml.model": "llama",
    "tokenizer.ggml.tokens": TOKENS,
    "tokenizer.ggml.scores": new Float32Array(TOKENS.length),
    "tokenizer.ggml.token_type": Int32Array.from(kinds),
    "tokenizer.ggml.add_space_prefix": false,
    "tokenizer.chat_template": TOOLS + TEMPLATE,
  };
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const [embeddings, output] = ["token_embd", "output"].map((name) => tensor(name, WIDTH, TOKENS.length));
  const outputNorm = tensor("output_norm", WIDTH);
  // The only weights that are not zero lead from the one token to the other.
  embeddings.values[TOKENS.indexOf(TURN) * WIDTH] = 1;
  outputNorm.values[0] = 1;
  output.values[TOKENS.indexOf(CALL) * WIDTH] = 10;
  return toGguf(metadata, [
    embeddings,
    output,
    outputNorm,
    ...["blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => tensor(name, WIDTH)),
    ...matrices.map((name) => tensor(`blk.0.${name}`, WIDTH, WIDTH)),
  ]);
}

const LIKINGS: Record<string, number> = {
  '"': 3,
  "]": 2.5,
  "}": 1.5,
  ",": 2,
  e: -4,
  E: -4,
  "\\": -6,
  " ": -3,
  "\n": -3,
};

/** Keeps the noise printable and short: the model likes to close things, and stops when it may. */
export const LOGIT_BIAS = TOKENS.map((token, id): [number, number | false] => {
  if (token === "</s>" || token === CALL) return [id, token === CALL ? -20 : 25];
  if (!BYTES.includes(token)) return [id, false];
  const character = String.fromCharCode(id - SPECIAL.length);
  // The server aborts if its grammar leaves only banned tokens, so the other bytes are merely unlikely.
  return [id, /[\n -~]/.test(character) ? (LIKINGS[character] ?? 0) : -30];
});
