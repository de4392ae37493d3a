import { describeRegister } from "../builds/support/register-checks.js";

function nodeOfVersion(version: string): string {
  const variable = `TOOLSIG_NODE_${version.replace(".", "_")}`;
  const path = process.env[variable];
  if (!path) throw new Error(`Set ${variable} to the path of Node ${version}, as .ci/run does.`);
  return path;
}

// The two older releases have `module.registerHooks`, but with faults that make toolsig take another route.
for (const version of ["22", "24", "22.17", "24.10"]) describeRegister(`Node ${version}`, nodeOfVersion(version));
