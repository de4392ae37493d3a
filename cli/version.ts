import { readFileSync } from "node:fs";
import { ownFile } from "../transformer/own-file.js";

export const version = (): string => JSON.parse(readFileSync(ownFile("package.json"), "utf8")).version;
