import { Command } from "commander";
import { type Context, type Int, toolsOf } from "toolsig";

/** @format uuid */
type Id = string;
interface User {
  /** @format email */
  email: string;
}

function makeCrud<Row, Key>(rows: Map<Key, Row>) {
  return {
    /** Finds one */
    find: (key: Key) => rows.get(key),
    /** @destructive */
    replace(key: Key, row: Partial<Row>): void {
      rows.set(key, row as Row);
    },
  };
}
export const crud = toolsOf(makeCrud<User, Id>(new Map()), ["find", "replace"]);

interface Mailer {
  /** Sends a message */
  send(to: string): void;
}
class Smtp implements Mailer {
  /** @destructive */
  send(_to: string): void {}
}
declare const mailer: Mailer;
export const throughInterface = toolsOf(mailer, ["send"]);
export const smtp = new Smtp();

class Store<Key> {
  /** @param count How many */
  page(_user: Context<User>, _after: Key, count: Int = 10) {
    return count + this.hidden();
  }
  private hidden(): number {
    return 0;
  }
}
const NAMES = ["page"] as const;
export const generic = toolsOf(new Store<Id>(), NAMES);

class Program extends Command {}
declare const names: "page"[];
export const installed = toolsOf(new Program(), ["showHelpAfterError"]);
export const standard = toolsOf(new Map<string, number>(), ["get"]);
export const unlisted = toolsOf(new Store<Id>(), names);
// @ts-expect-error: private
export const hidden = toolsOf(new Store<Id>(), ["hidden"]);
