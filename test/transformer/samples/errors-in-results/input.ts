import { tool } from "toolsig";

class NoFunds extends Error {
  amount = 5;
}
class Box<T> {
  constructor(private value: T) {}
  toJSON(): unknown {
    return this.value;
  }
}
class Money {
  #cents = 0;
  toString(): string {
    return String(this.#cents);
  }
}
class Day {
  toJSON(): string {
    return "2030-01-01";
  }
  get month(): number {
    return 1;
  }
}
class Guest {
  id = 1;
}
class Admin extends Guest {
  token = "";
}

export const parsed = tool(async (text: string) => JSON.parse(text));
export const wrapped = tool((text: string) => ({ data: JSON.parse(text) }));
export const failure = tool(() => ({ error: new NoFunds() }));
export const boxed = tool(() => new Box({ id: 1 }));
export const balance = tool(() => new Money());
export const who = tool((): Guest | Admin => new Guest());
export const due = tool(() => new Day(), { toModel: (day) => `In month ${day.month}` });

const annotated: { encode(value: Money): string } = { encode: String };
export const lostTags = tool(() => 1, { codecs: [annotated] });
export const late = tool(() => 1, { codecs: [{ encode: async (value: Money) => String(value) }] });

const withoutToken = <T extends Admin>(admin: T) => ({ ...admin, token: undefined });
export const hidden = tool(() => withoutToken(new Admin()));

declare const profile: { id: number };
export const merged = tool((isMine: boolean) => (isMine ? new Admin() : profile));

class Page<T> {
  constructor(readonly items: T[]) {}
}
export const erased = tool(() => new Page([profile]), { codecs: [{ encode: (page: Page<unknown>) => page.items }] });
export const skipped = tool((): Omit<Admin, "id"> => new Admin(), { codecs: [{ encode: (admin: Admin) => admin.id }] });
