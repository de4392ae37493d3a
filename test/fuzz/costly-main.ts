// The test runs this in a process with a small heap.
import { COSTLY, sendAll } from "./costly.js";

await sendAll(COSTLY);
