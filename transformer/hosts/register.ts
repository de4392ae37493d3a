// The entry for `node --import toolsig/register main.ts`.
import { installHooks } from "./install-hooks.js";

installHooks();
