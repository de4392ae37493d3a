import { readdirSync } from "node:fs";
import { isFile, withForwardSlashes } from "../../../transformer/workspace/disk.js";
import { type Command, optionOf } from "../scripts.js";
import type { Setup } from "../setup.js";
import { compileCommand, compileFor, requireScript } from "./copies.js";

const FOLDER = "src/mastra";
/** Mastra also loads each file under its folder's `tools`, where the sources would throw. So the copy has its own folder. */
const COPY = "src/mastra.compiled";

const builds = ({ program, args: [action] }: Command): boolean =>
  program === "mastra" && (action === "dev" || action === "build");

/** The files that Mastra finds by their place in its folder. It would not find them from the copy's. */
function foundByPlace(setup: Setup): string[] {
  const byName = /^(?:public\/|agents\/[^/]+\/(?:config\.[jt]s|instructions\.\w+)$)/;
  const byDefaultExport = /^(?:workflows\/[^/]+|storage|observability|logger|server|studio)\.[jt]s$/;
  return readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .map(withForwardSlashes)
    .filter(
      (file) =>
        byName.test(file) ||
        (byDefaultExport.test(file) && setup.read(`${FOLDER}/${file}`)?.includes("export default")),
    );
}

export function setUpMastra(setup: Setup): boolean {
  if (!setup.declared("mastra") && setup.commandsOf("mastra").length === 0) return false;
  requireScript(setup, "mastra");
  const commands = setup.commandsOf("mastra");
  const isUsual = (command: Command): boolean =>
    command.args[0] === "start" ||
    (builds(command) &&
      (optionOf(command, "--dir", "-d") ?? COPY) === COPY &&
      !optionOf(command, "--tools", "-t", "--root", "-r"));
  // Whatever is not handled here is reported with the other commands that init does not know.
  if (!isFile(`${FOLDER}/index.ts`) || foundByPlace(setup).length > 0 || !commands.every(isUsual)) return true;

  setup.handled.add("mastra");
  setup.rewriteCommands((command) =>
    builds(command) && !command.text.includes(COPY) ? `${command.text} --dir ${COPY}` : undefined,
  );
  const compile = compileCommand(`${FOLDER}/index.ts`, `${COPY}/index.ts`);
  compileFor(setup, compile, builds, ({ args }) => args[0] === "dev");
  return true;
}
