import { describeRegister } from "./support/register-checks.js";

describeRegister("this Node", "node");
