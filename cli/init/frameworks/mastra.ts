import { readdirSync } from "node:fs";
import { isFile, withForwardSlashes } from "../../../transformer/workspace/disk.js";
import { type Command, optionOf } from "../scripts.js";
import type { Setup } from "../setup.js";
import { compileCommand, compileFor, requireScript } from "./copies.js";

const FOLDER = "src/mastra";
/** Mastra also loads each file under its folder's `tools`, where the sources would throw. So the copy has its own folder. */
const COPY = "src/mastra.compiled";

const isMastraBuild = ({ program, args: [action] }: Command): boolean =>
  program === "mastra" && (action === "dev" || action === "build");

/** Mastra finds some files by their place in its folder. It would not find them from the copy's. */
function hasFilesFoundByPlace(setup: Setup): boolean {
  const byName = /^(?:public\/|agents\/[^/]+\/(?:config\.[jt]s|instructions\.\w+)$)/;
  const byDefaultExport = /^(?:workflows\/[^/]+|storage|observability|logger|server|studio)\.[jt]s$/;
  const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).map(withForwardSlashes);
  const hasDefault = (file: string): boolean => setup.read(`${FOLDER}/${file}`)?.includes("export default") ?? false;
  return files.some((file) => byName.test(file) || (byDefaultExport.test(file) && hasDefault(file)));
}

export function setUpMastra(setup: Setup): boolean {
  if (!setup.declared("mastra") && setup.commandsOf("mastra").length === 0) return false;
  requireScript(setup, "mastra");
  const commands = setup.commandsOf("mastra");
  const isUsual = (command: Command): boolean =>
    command.args[0] === "start" ||
    (isMastraBuild(command) &&
      (optionOf(command, "--dir", "-d") ?? COPY) === COPY &&
      !optionOf(command, "--tools", "-t", "--root", "-r"));
  // Whatever is not handled here is reported with the other commands that init does not know.
  if (!isFile(`${FOLDER}/index.ts`) || hasFilesFoundByPlace(setup) || !commands.every(isUsual)) return true;

  setup.handled.add("mastra");
  setup.rewriteCommands((command) =>
    isMastraBuild(command) && !command.text.includes(COPY) ? `${command.text} --dir ${COPY}` : undefined,
  );
  const compile = compileCommand(`${FOLDER}/index.ts`, `${COPY}/index.ts`);
  compileFor(setup, compile, isMastraBuild, ({ args }) => args[0] === "dev");
  return true;
}
