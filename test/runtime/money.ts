import { type Codec, ToolError } from "toolsig";

export class Money {
  #cents: number;
  constructor(cents: number) {
    this.#cents = cents;
  }
  plus(other: Money): Money {
    return new Money(this.#cents + other.#cents);
  }
  format(): string {
    return (this.#cents / 100).toFixed(2);
  }
}

export const money = {
  /** @param text An amount, such as 19.90 @pattern ^\d+(\.\d+)?$ */
  decode(text: string) {
    if (text === "13") throw new Error("secret");
    if (/\.\d{3}/.test(text)) throw new ToolError("Give whole cents.");
    return new Money(Math.round(Number(text) * 100));
  },
  encode: (value: Money) => value.format(),
} satisfies Codec;
