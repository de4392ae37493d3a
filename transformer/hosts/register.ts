// The entry for `node --import toolsig/register main.ts`.
import { installHooks } from "./register/install.js";

installHooks();
