import { fileURLToPath } from "node:url";

export const NODE_MODULES = fileURLToPath(new URL("node_modules", import.meta.url));

/** This folder's packages, in the form that `createConsumer` links. */
export const installed = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `test/hosts/node_modules/${name}`]));

export const program = (name: string): string => `${NODE_MODULES}/.bin/${name}`;
