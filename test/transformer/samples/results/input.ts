import { type Int, tool } from "toolsig";

class Receipt {
  total = 0n;
  #secret = 1;
  get doubled(): bigint {
    return this.total * 2n;
  }
  print(): number {
    return this.#secret;
  }
}
class Money {
  toJSON(): string {
    return "1.00";
  }
}
interface Report {
  /**
   * How many
   * @minimum 1
   * @default 5
   */
  count: Int;
  at: Date;
  link?: URL;
  tags: Set<string>;
  byId: Map<number, boolean>;
  gaps: (number | undefined)[];
  refresh: () => void;
  failure: TypeError;
}

/** @returns The report */
export const declared = tool(async (): Promise<Report> => ({}) as Report);
export const classes = tool(() => ({ receipt: new Receipt(), price: new Money(), none: [] }));
export const maybe = tool((found: boolean) => (found ? "yes" : undefined));
export const inferredUnion = tool((ok: boolean) => (ok ? { id: 1 } : { error: "no" }));
export const inferredInt = tool((count: Int) => {
  let half = count;
  half /= 2;
  return { half };
});
export const anything = tool((): unknown => 1);

export const nothing = tool(async () => {});
export const aFunction = tool(() => () => 1);

enum Access {
  Read = 1 << 0,
  Write = 1 << 1,
}
interface Loose {
  anything: unknown;
  pair: [number, string?];
  empty: {};
  object: object;
  access: Access;
  callable: { (): void; label: string };
}
export const loose = tool((): Loose => ({}) as Loose);

class Account {
  protected pin = 0;
  constructor(
    public id: number,
    private _name: string,
  ) {}
  get name(): string {
    return this._name;
  }
}
class Accounts extends Map<string, Readonly<Account>> {}
export const privateFields = tool(() => ({ account: new Account(1, "a"), pin: 1 }));
export const privateFieldsWithoutSchema = tool(() => new Accounts());
class Entity {
  id = 1;
  save(): void {}
}
class Member extends Entity {
  private key = "";
  get owner(): Promise<string> {
    return Promise.resolve(this.key);
  }
}
export const privateFieldsInAUnion = tool((): (Account | Entity | Record<string, number>)[] => []);
export const privateFieldsOfAMappedSubclass = tool((): Pick<Member, "id"> => new Member());
export const privateFieldsOfAConstraint = tool(<T extends Member>() => [] as T[]);
export const privateFieldsOfASpread = tool(() => ({ ...new Account(1, "a") }));
type MemberView = Pick<Member, "id">;
type Deep<T> = T extends object ? { readonly [K in keyof T]: Deep<T[K]> } : T;
export const privateFieldsOfAliases = tool((): { view: MemberView; deep: Deep<Member[]> } => ({}) as never);
export const privateFieldsOfARest = tool(() => [new Member()].map(({ id: _, ...rest }) => rest));
