import { LITERALS } from "./sources/literals.js";
import type { Source } from "./sources/source.js";
import { TOOLSIG } from "./sources/toolsig.js";
import { TYPIA } from "./sources/typia.js";
import { VALIBOT } from "./sources/valibot.js";
import { AI_SDK, ZOD } from "./sources/zod.js";

export interface Contestant {
  label: string;
  source: Source;
  /** A file of `drivers/`, and its export. */
  driver: [file: string, name: string];
  /** A floor, which is not asked to refuse anything. */
  isFloor?: true;
}

export const CONTESTANTS = {
  toolsig: {
    label: "toolsig",
    source: TOOLSIG,
    driver: ["toolsig", "toolsig"],
  },
  typia: {
    label: "typia",
    source: TYPIA,
    driver: ["typia", "llmPath"],
  },
  aiSdk: {
    label: "AI SDK with zod",
    source: AI_SDK,
    driver: ["ai-sdk", "aiSdk"],
  },
  zod: { label: "zod", source: ZOD, driver: ["zod", "zod"] },
  compiledZod: {
    label: "zod, compiled",
    source: ZOD,
    driver: ["zod", "compiledZod"],
  },
  valibot: {
    label: "valibot",
    source: VALIBOT,
    driver: ["valibot", "valibot"],
  },
  ajv: {
    label: "Ajv",
    source: LITERALS,
    driver: ["ajv", "ajv"],
  },
  typiaValidator: {
    label: "typia, `validate` alone",
    source: TYPIA,
    driver: ["typia", "validatorAlone"],
  },
  jsonParse: {
    label: "`JSON.parse` alone",
    source: LITERALS,
    driver: ["floors", "jsonParse"],
    isFloor: true,
  },
  literals: {
    label: "literals alone",
    source: LITERALS,
    driver: ["floors", "literalsAlone"],
    isFloor: true,
  },
} satisfies Record<string, Contestant>;
