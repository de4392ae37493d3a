import { describeRegister } from "../builds/support/register-checks.js";

function nodeOfVersion(major: number): string {
  const path = process.env[`TOOLSIG_NODE_${major}`];
  if (!path) throw new Error(`Set TOOLSIG_NODE_${major} to the path of Node ${major}, as .ci/run does.`);
  return path;
}

for (const major of [22, 24]) describeRegister(`Node ${major}`, nodeOfVersion(major));
