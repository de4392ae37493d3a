import { fromSchema } from "toolsig";
import { describe, expect, it } from "vitest";

function fits(schema: object, value: unknown): boolean {
  const { input } = fromSchema({ name: "t", parameters: { type: "object", properties: { value: schema } } }, () => 0);
  return !input["~standard"].validate({ value }).issues;
}

describe.each([
  [{ minimum: 1, maximum: 3 }, [1, 3, "other types pass"], [0.9, 3.1]],
  [{ exclusiveMinimum: 0, exclusiveMaximum: 1 }, [0.5], [0, 1]],
  [{ multipleOf: 0.01 }, [19.99, 0.07, 1.1, -4.35, 0, 1234567.89], [0.001, 19.995, 0.1 + 0.2]],
  [{ multipleOf: 3 }, [9, -3, 3e15], [10, 4.5, 2e15]],
  [{ minLength: 2, maxLength: 3 }, ["ab", "😀😀", "😀😀😀"], ["a", "😀", "abcd", "😀😀😀😀"]],
  [{ pattern: "^\\p{Lu}.$" }, ["É😀"], ["éa", "Éab"]],
  [{ pattern: "b" }, ["abc"], ["ac"]],
  [{ minItems: 1, maxItems: 2 }, [[1], [1, 2]], [[], [1, 2, 3]]],
  [
    { uniqueItems: true },
    JSON.parse('[[1,"1",[1],{"1":1},null,"null"], [["a,b"],["a","b"]], [{"a":11},{"a1":1}]]'),
    JSON.parse('[[1,1.0], [0,-0], [{"a":1,"b":[2]},{"b":[2],"a":1}]]'),
  ],
  [{ type: "array", items: { type: ["string", "number"], minimum: 0, maxLength: 9 } }, [["a"]], ["a, b"]],
  [{ const: 0 }, [0], [1, false]],
  [{ type: "object", propertyNames: { pattern: "^\\d+$" } }, [{ 1: 1 }], [{ a: 1 }]],
  [{ properties: { a: {} }, additionalProperties: { type: "string" } }, [{ a: 1, b: "" }], [{ b: 1 }]],
  [{ prefixItems: [{ type: "string" }], items: { type: "number" } }, [["a", 1, 2]], [[1], ["a", "b"]]],
  [{ contentEncoding: "base64" }, ["", "YQ==", "YWI="], ["YQ", "Y===", "YQ=a", "Y Q="]],
  [
    { format: "date" },
    ["2000-02-29", "0001-12-31"],
    ["1900-02-29", "2030-04-31", "2030-13-01", "2030-1-1", "2030-01-00"],
  ],
  [{ format: "time" }, ["23:59:59Z", "00:00:00.123-05:30"], ["24:00:00Z", "12:00:00", "12:00Z", "23:59:60Z"]],
  [{ format: "date-time" }, ["2030-01-31t09:30:00.123456z"], ["2030-01-31 09:30:00Z", "2030-01-31T09:30:00Z\n"]],
  [
    { format: "duration" },
    ["P1Y2M3DT4H5M6S", "PT5M", "P2W", "PT1H0M5S", "P1YT5S"],
    ["P", "PT", "P1DT", "P1W2D", "5M", "P1Y2D", "PT1H5S"],
  ],
  [
    { format: "email" },
    ["a.b+c@mail.example.com", "o'n@x.io", "a@b", '"a b@..c"@x.io', '"\\""@x.io', "a@[192.0.2.1]", "a@[IPv6:::1]"],
    [
      '"a"b@x.io',
      "a@[192.0.2.300]",
      "a@[::1]",
      "a@[]",
      "é@x.io",
      "a@x.io\n",
      "a..b@x.io",
      ".a@x.io",
      "a.@x.io",
      "a b@x.io",
      "a@-x.io",
      "a@x.io.",
    ],
  ],
  [
    { format: "hostname" },
    ["localhost", "a-b.example.com"],
    ["", "-a.com", "a..com", "a.com.", ".", "a_b.com", `${"a".repeat(64)}.com`],
  ],
  [{ format: "ipv4" }, ["0.0.0.0", "255.249.199.10"], ["256.0.0.1", "1.2.3", "1.2.3.4.", "01.2.3.4", "1.2.3.4.5"]],
  [{ format: "ipv6" }, ["::", "2001:db8::1", "::ffff:192.0.2.1"], ["1::2::3", "12345::", "192.0.2.1", "::1]/"]],
  [
    { format: "uri" },
    [
      "https://example.com/%C3%A9?a=/?#b",
      "mailto:a@example.com",
      "a:",
      "file:///a",
      "http://999.999.999.999/",
      "ldap://[2001:db8::7]:1/a",
      "http://[v1.a]",
      "http://-._~!$&'()*+,;=:%40@a.test",
    ],
    [
      "/path",
      " https://example.com",
      "https://a.test\\@b.test",
      "http://a.test:x",
      "http://[@a.test",
      "http://[1::2::3]",
      "1a:b",
      "a:#b#c",
      ...[...'é"<>{}^`| %['].map((each) => `https://a.test/${each}`),
    ],
  ],
  [
    { format: "uuid" },
    ["123e4567-E89B-12d3-a456-426614174000"],
    ["123e4567e89b12d3a456426614174000", "123e4567-e89b-12d3-a456-42661417400"],
  ],
])("%j", (schema, valid, invalid) => {
  it("takes what fits", () => expect(valid.filter((value) => !fits(schema, value))).toEqual([]));
  it("refuses the rest", () => expect(invalid.filter((value) => fits(schema, value))).toEqual([]));
});

// Each of these would outlast the test's timeout if it took quadratic time.
describe("long values", () => {
  it.each(["date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid"])(
    "are refused as a %s",
    (format) => {
      for (const unit of ["a", "1", "a.", "1:"]) expect(fits({ format }, `P${unit.repeat(1e6)} `)).toBe(false);
    },
  );

  it("are checked for repeats", () => {
    expect(
      fits(
        { uniqueItems: true },
        Array.from({ length: 200_000 }, (_, id) => ({ id })),
      ),
    ).toBe(true);
  });
});
