// The words and fields that generated tools are made of. In a name or description, "$" stands for the tool's subject.
import type { Field, Shape, StringShape } from "./shapes.js";

const words = (list: string): string[] => list.split(" ");
const text = (samples: string[], rules?: Partial<StringShape>): Shape => ({ kind: "string", samples, ...rules });
const choice = (values: string): Shape => ({ kind: "enum", values: words(values) });
const number = (integer: boolean, minimum: number, maximum: number): Shape => ({
  kind: "number",
  integer,
  range: { minimum, maximum },
});
const field = (name: string, description: string, shape: Shape): Field => ({ name, description, shape });

const FLAG: Shape = { kind: "boolean" };
const PEOPLE = ["Ada Okafor", "Jürgen Weiß", "Mei Tanaka", "Priya Nair"];
const SENTENCES = [
  "Please leave it with the front desk if nobody answers.",
  'The customer said "as soon as possible", so treat it as urgent.',
  "Follow-up to last week's request.\nNothing has changed since.",
];
const DATES = ["2026-03-14", "2026-11-30", "2027-01-02"];
const UUIDS = ["7c9e6679-7425-40de-944b-e07fc1f90ae7", "3b241101-e2bb-4255-8caf-4136c566a962"];

export const SUBJECTS = words(
  "order invoice ticket customer shipment meeting document payment booking project report contact campaign " +
    "device playlist recipe contract expense review subscription warehouse incident course listing survey",
);

export const ACTIONS: Record<string, string> = {
  find: "Find the $ records that match the given criteria, best match first.",
  create: "Create a new $ and return its identifier.",
  update: "Change an existing $. Fields that are left out keep their values.",
  cancel: "Cancel a $ and tell everyone who is affected. This cannot be undone.",
  export: "Export $ data to a file that the user can download.",
  assign: "Hand a $ over to another member of the team.",
  schedule: "Schedule work on a $ for a later date.",
  summarise: "Summarise the recent activity on a $.",
};

export const SCALARS: Field[] = [
  field("$Id", "The identifier of the $", text(UUIDS, { format: "uuid" })),
  field("$Name", "The name of the $, as the user wrote it", text(["Spring launch", "Q3 renewal", "North depot"])),
  field("query", "Words to search for", text(["late delivery", "refund requested in March"], { maxLength: 200 })),
  field("title", "A short title for the $", text(["Broken hinge", "Weekly sync"], { maxLength: 80 })),
  field("note", "Anything else that staff should know", text(SENTENCES)),
  field("reason", "Why this is being done", text(SENTENCES)),
  field("owner", "The person responsible for the $", text(PEOPLE)),
  field("city", "The city and state, e.g. San Francisco, CA", text(["Boston, MA", "Austin, TX"])),
  field("timeZone", "An IANA time zone", text(["Europe/Oslo", "America/New_York"])),
  field("path", "Where the $ is filed", text(["/shared/2026/q4", "/inbox"])),
  field("email", "Where to send the confirmation", text(["ada@example.com", "ops@example.org"], { format: "email" })),
  field("country", "A two-letter country code", text(words("US NO JP"), { pattern: "^[A-Z]{2}$" })),
  field("since", "The first day to include", text(DATES, { format: "date" })),
  field("cursor", "Where the last page ended, or null to start", { kind: "nullable", inner: text(["b2Zmc2V0PTQw"]) }),
  field("limit", "The most results to return", number(true, 1, 100)),
  field("quantity", "How many units", number(true, 1, 999)),
  field("year", "The calendar year", { kind: "number", integer: true }),
  field("$Version", "The version of the $ that was last read", { kind: "number", integer: true }),
  field("amount", "The amount, in the account's currency", { kind: "number", integer: false }),
  field("weight", "The weight in kilograms", { kind: "number", integer: false }),
  field("discount", "The discount, as a percentage", number(false, 0, 100)),
  field("notify", "Whether to tell the owner of the $", FLAG),
  field("dryRun", "Report what would happen, and change nothing", FLAG),
  field("includeArchived", "Whether to include archived $ records", FLAG),
  field("$Status", "The state of the $", choice("draft open pending closed")),
  field("priority", "How urgent it is", choice("low normal high urgent")),
  field("sort", "The order of the results", choice("newest oldest relevance")),
  field("currency", "The currency of all amounts", choice("USD EUR GBP JPY CHF CAD")),
  field("fileType", "The kind of file to write", choice("csv json pdf xlsx")),
  field("visibility", "Who can see the $", choice("private team public")),
];

export const LISTS: Field[] = [
  field("labels", "Labels to put on the $", { kind: "array", items: text(words("vip billing q4")), maxItems: 10 }),
  field("watchers", "People to keep informed", { kind: "array", items: text(PEOPLE) }),
  field("channels", "How to get in touch", { kind: "array", items: choice("email sms push phone") }),
  field("related", "The numbers of related records", { kind: "array", items: { kind: "number", integer: true } }),
];

type Heading = [name: string, description: string];

export const GROUPS: Heading[] = [
  ["filter", "Conditions that each $ must meet"],
  ["details", "More about the $"],
  ["settings", "How the $ is handled"],
];

export const TABLES: Heading[] = [
  ["entries", "The entries of the $"],
  ["changes", "The changes to make, in order"],
];

export const CHOICES: Heading[] = [
  ["target", "What the $ applies to"],
  ["source", "Where the $ came from"],
];

export const BRANCH_TAGS = words("person team account external manual");
