import { tool } from "toolsig";

/** The little of zod that these tools need. */
declare const z: { object<T>(shape: T): Schema<T>; number(): number & { default(value: number): number } };
interface Schema<T> {
  "~standard": {
    validate(value: unknown): { value: unknown };
    jsonSchema: { input(): object; output(): object };
    types?: { input: T; output: T };
  };
}
type Infer<S> = S extends Schema<infer T> ? T : never;

const Page = z.object({ size: z.number().default(10) });

export const inferred = tool((page: Infer<typeof Page>) => page.size);

export const shape = tool(() => 1, { input: { size: z.number() } });

export const second = tool((page, more: number) => page.size + more, { input: Page });

export const constrained = tool((page: { /** @maximum 50 */ size: number }) => page.size, { input: Page });

/** @param size How many */
export const described = tool(({ size }) => size, { input: Page });
