import { tool, toolset, toolsOf } from "toolsig";
import { expect, it } from "vitest";
import { told } from "./results/told.js";
import { namesOf, refusal } from "./support.js";

interface Invoice {
  id: string;
  cents: number;
}

class Repository<Row extends { id: string }> {
  rows: Row[] = [];
}

/** A service as NestJS has them: its dependencies come through the constructor. */
class BillingService {
  #rate = 2;
  constructor(private readonly invoices: Repository<Invoice & { card: string }>) {}

  /** Lists the invoices */
  async listInvoices(minCents = 0): Promise<Invoice[]> {
    return this.invoices.rows.filter(({ cents }) => cents * this.#rate >= minCents);
  }

  /** @destructive */
  voidInvoice(id: string): void {
    this.invoices.rows = this.invoices.rows.filter((row) => row.id !== id);
  }

  charge = tool((cents: number) => cents, { needsApproval: (cents) => cents > 100 });

  wipe(): void {
    this.invoices.rows = [];
  }
}

function makeCrud<Row extends { id: string }>(repository: Repository<Row>) {
  return {
    create: (row: Row): number => repository.rows.push(row),
    list: (): Row[] => repository.rows,
  };
}

const repository = new Repository<Invoice & { card: string }>();
repository.rows.push({ id: "i1", cents: 500, card: "secret" });
const billing = toolsOf(new BillingService(repository), ["listInvoices", "voidInvoice", "charge"]);

it("makes tools of the listed methods only, bound to the object and cut to their types", async () => {
  expect(namesOf(toolset(billing))).toEqual(["charge", "listInvoices", "voidInvoice"]);
  expect(billing.listInvoices.schema.description).toBe("Lists the invoices");
  expect(await told(billing.listInvoices)).toEqual([{ id: "i1", cents: 500 }]);
  expect(await billing.listInvoices(2000)).toEqual([]);
});

it("keeps a method's guards, also where it is a tool already", async () => {
  const tools = toolset({ ...billing });
  expect((await refusal(tools.invoke("voidInvoice", { id: "i1" }))).code).toBe("denied");
  expect((await refusal(tools.invoke("charge", { cents: 500 }))).code).toBe("denied");
  expect(await tools.invoke("charge", { cents: 5 })).toBe(5);
});

it("gives a generic factory's methods the types of each call", async () => {
  const invoices = toolsOf(makeCrud<Invoice>(new Repository()), ["create", "list"]);
  const notes = toolsOf(makeCrud(new Repository<{ id: string; text: string }>()), ["create", "list"]);
  const tools = toolset(toolset(invoices).prefix("invoice_"), toolset(notes).prefix("note_"));
  await tools.invoke("note_create", { id: "n1", text: "Hello" });
  expect((await refusal(tools.invoke("invoice_create", { id: "n1", text: "Hello" }))).code).toBe("invalid_arguments");
  expect(await told(notes.list)).toEqual([{ id: "n1", text: "Hello" }]);
});

it("runs with the default that was shown, whatever an override has", async () => {
  class Archive {
    /** @destructive */
    purge(days = 365) {
      return days;
    }
    count(days = 365) {
      return days;
    }
  }
  class Cache extends Archive {
    override purge(days = 0) {
      return days;
    }
    override count(days = 0) {
      return days;
    }
  }
  const archive: Archive = [new Cache()][0];
  const purge = tool(archive.purge.bind(archive));
  const tools = toolset({ purge }, toolsOf(archive, ["count"]));
  const approve = (call) => call.arguments.days === 365;
  expect([await tools.invoke("purge", {}, { approve }), await tools.invoke("count", {})]).toEqual([365, 365]);
});

it("refuses a tool that a proxy has wrapped, and so stripped of its guards", () => {
  const logged = <T extends object>(object: T): T =>
    new Proxy(object, {
      get:
        (target, key) =>
        (...args) =>
          target[key](...args),
    });
  expect(() => toolsOf(logged(new BillingService(new Repository())), ["charge"])).toThrow("lost its guards");
});

it("takes the members of a record", async () => {
  const actions: Record<"shout", (text: string) => string> = { shout: (text) => text.toUpperCase() };
  expect(await toolset(toolsOf(actions, ["shout"])).invoke("shout", { text: "hi" })).toBe("HI");
});
