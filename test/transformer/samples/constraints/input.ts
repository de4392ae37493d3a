import { type Int, tool } from "toolsig";

/**
 * How many
 * @minimum 0
 * @maximum 100
 */
type Quantity = number;
/** @format email */
type Email = string;
/** @pattern ^\+\d+$ */
type Phone = string;
/** @minItems 1 */
type NonEmpty<T> = T[];
/** @minLength 3 */
type Code = string;

interface Everything {
  /** @exclusiveMinimum 0 @exclusiveMaximum 1_000 @multipleOf 0.01 */
  price: number;
  /** A count @integer */
  count: number;
  /**
   * @minLength 1
   * @maxLength 80
   * @pattern /^[a-z]+$/
   */
  slug: string;
  /**
   * @minItems 1
   * @maxItems 5
   * @uniqueItems
   */
  tags: string[];
  /** @maxLength 5 @maximum 5 */
  either: string | number;
  /** @maxLength 9 */
  oneOrMany: string | string[];
}
export const everything = tool((_input: Everything) => {});

export const throughAliases = tool(
  (
    _nullable: Quantity | null,
    _list: Quantity[],
    _contact: Email | Phone,
    _emails: NonEmpty<Email>,
    _branded: Code & { __brand: "Code" },
    _book: Record<Code, Quantity>,
    _pair: [Email, Quantity],
    _optional?: Quantity,
  ) => {},
);

/**
 * @param page Which page
 * @minimum 1
 * @param size How many a page @maximum 50
 */
export const positional = tool((page: Int, size = 10, /** @format uuid */ id?: string) => void [page, size, id]);

export const tightened = tool(
  (/** @minimum 5 @maximum 500 */ _quantity: Quantity, /** @pattern ^\+47 */ _phone: Phone) => {},
);
