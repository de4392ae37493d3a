import type { Entry } from "../harness/compiled.js";
import { connect } from "./connect.js";
import { script } from "./script.js";

await script(async (entry: Entry) => (await connect(entry)).list());
