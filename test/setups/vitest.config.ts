import { fileURLToPath } from "node:url";
import { mergeConfig } from "vitest/config";
import hosts from "../hosts/vitest.config.js";

export default mergeConfig(hosts, { test: { root: fileURLToPath(new URL(".", import.meta.url)) } });
