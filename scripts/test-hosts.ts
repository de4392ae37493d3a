// Runs the slow suites. Most have packages of their own, which are too large or too many for the main install.
import { execSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";

const hasOwnPackages = (name: string): boolean => existsSync(`test/${name}/package-lock.json`);
const run = (command: string): void => void execSync(command, { stdio: "inherit" });

const all = ["builds", ...readdirSync("test").filter(hasOwnPackages)];
const wanted = process.argv.slice(2);

/** A suite that has no config of its own takes the shared one. */
function optionsFor(name: string): string {
  if (!hasOwnPackages(name)) return `--project ${name}`;
  const config = `test/${name}/vitest.config.ts`;
  return existsSync(config) ? `--config ${config}` : `--config test/support/suite.config.ts --dir test/${name}`;
}

for (const name of wanted.length > 0 ? wanted : all) {
  // Unlike `npm ci`, this keeps what is installed already.
  if (hasOwnPackages(name)) run(`npm install --no-save --prefix test/${name}`);
  run(`vitest run ${optionsFor(name)}`);
}
