import type { CallSettings } from "../call/types.js";
import type { AdapterOptions } from "../providers/provider.js";

/** A context, or a function that makes one from what the framework knows about a call. */
type ContextSource<C, Data> = ((data: Data) => C | PromiseLike<C>) | (unknown extends C ? object : C);

/** The options of an adapter whose framework passes `Data` with each call, and whose tools may have `Fields`. */
export type FrameworkOptions<C, Data, Fields = unknown> = Omit<CallSettings, "context"> &
  AdapterOptions<Fields> & { context?: ContextSource<C, Data> };
