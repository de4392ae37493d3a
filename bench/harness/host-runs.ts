import { BUNDLE, type Host } from "../hosts.js";
import { buildTime } from "./builds.js";
import { CACHE, runNode } from "./commands.js";
import type { Project } from "./projects.js";

/** Sets a project up for a host, and gives a measure of a run that finds no cache and one of a run that does. */
export function hostTimes(
  project: Project,
  host: Host,
  plugin: string | undefined,
): Record<"cold" | "cached", () => Promise<number>> {
  project.write(host.files(plugin));
  const args = host.args(plugin);
  const verify = plugin && host.kind === "bundler" ? () => runNode(project, [BUNDLE]) : undefined;
  return {
    cold: buildTime(project, args, { clean: ["dist", CACHE], verify }),
    cached: buildTime(project, args),
  };
}
