import { type Int, tool } from "toolsig";

interface Malformed {
  /** @minimum low */
  a: number;
  /** @maxLength -1 */
  b: string;
  /** @pattern ( */
  c: string;
  /** @format colour */
  d: string;
  /** @multipleOf 0 */
  e: number;
  /** @pattern ^a+$ lower case only */
  g: string;
  /** @default */
  f?: string;
}
export const malformed = tool((_input: Malformed) => {});

export const inapplicable = tool((/** @minimum 1 */ _a: string, /** @maxLength 3 */ _b: string[]) => {});

/** @minimum 1 */
export const onTheFunction = tool((_page: number) => {});

export const contradictory = tool((/** @minimum 5 @maximum 1 */ _a: number, /** @format date */ _b: Date) => {});

interface BadDefaults {
  /**
   * @minimum 1
   * @default 0
   */
  page?: number;
  /** @default "sideways" */
  order?: "asc" | "desc";
}
export const badTags = tool((_input: BadDefaults) => {});
export const badInitialisers = tool((/** @maximum 5 */ _size = 10, _count: Int = 1.5) => {});
