// Runs the slow suites. Each has packages of its own, which are too large or too many for the main install.
import { execSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";

const all = readdirSync("test").filter((name) => existsSync(`test/${name}/package-lock.json`));
const wanted = process.argv.slice(2);

for (const name of wanted.length > 0 ? wanted : all) {
  execSync(`npm ci --prefix test/${name}`, { stdio: "inherit" });
  execSync(`vitest run --config test/${name}/vitest.config.ts`, { stdio: "inherit" });
}
