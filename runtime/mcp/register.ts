import { bridge, type FrameworkCall } from "../frameworks/bridge.js";
import { oneQueue } from "../frameworks/turns.js";
import { entryOf } from "../json/maps.js";
import type { SchemaDialect } from "../lowering/types.js";
import type { Toolset } from "../tools/toolset-types.js";
import { configOf, listedName } from "./definition.js";
import { handlerFor } from "./handler.js";
import { clientsView } from "./imported.js";
import type { McpOptions } from "./options.js";
import { type McpAnswer, sendToClient } from "./result.js";
import { asSdk2, isSdk1 } from "./sdk-1.js";
import type { McpRegistry } from "./types.js";

/** What `registerMcp` gives. */
export interface McpRegistration<C = unknown> {
  /** Replaces these tools and notifies the client. Calls that have started run to their end. */
  update(tools: Toolset<C>): void;
}

/** Over HTTP each request gets a new server, so the queue for a `concurrency` belongs to the toolset. */
const queues = new WeakMap<object, Map<number | undefined, ReturnType<typeof oneQueue<McpAnswer>>>>();

/** The protocol takes all of JSON Schema. The `portable` option is for clients that do not. */
const AS_WRITTEN: SchemaDialect = { keeps: () => true };

type Registrant = [name: string, config: object, handler: unknown];

/**
 * Adds each tool to an `McpServer` of SDK 1 or 2. Without an `approve` option, approval is asked of the client's user.
 * @example registerMcp(new McpServer({ name: "shop", version: "1.0.0" }), tools)
 */
export function registerMcp<C>(
  server: McpRegistry,
  toolset: Toolset<C>,
  ...[given]: undefined extends C ? [options?: McpOptions<C>] : [options: McpOptions<C>]
): McpRegistration<C> {
  const options = (given ?? {}) as McpOptions;
  if (!server.server) throw new TypeError("registerMcp() takes an McpServer, not the low-level Server within it.");
  if (!server.isConnected()) {
    server.server.registerCapabilities({ logging: {} });
    // The SDK starts to serve tools when it is given its first, which it cannot do once it is connected.
    server.registerTool("toolsig-placeholder", {} as never, (() => {}) as never).remove();
  }
  const registry = isSdk1(server) ? asSdk2(server) : server;
  const byConcurrency = entryOf(queues, Object(toolset), () => new Map());
  const queued = entryOf(byConcurrency, options.concurrency, oneQueue<McpAnswer>);
  let current: Registrant[] = [];
  const registered: { remove(): void }[] = [];

  function replace(next: Registrant[]): void {
    for (const each of registered.splice(0)) each.remove();
    for (const [name, config, handler] of next)
      registered.push(registry.registerTool(name, config as never, handler as never));
    current = next;
  }

  function update(tools: Toolset<C>): void {
    const unqueued = bridge(clientsView(tools), { looseDialect: AS_WRITTEN, send: sendToClient }, options);
    const calls = { ...unqueued, run: (call: FrameworkCall) => queued(call, unqueued.run) };
    const next = calls.tools.map((offered): Registrant => {
      const handler = handlerFor(offered.tool, calls, server, options);
      return [listedName(offered, options), configOf(offered, options), handler];
    });
    // The SDK would notify the client of each tool that is added or removed, and the client would list them each time.
    const { sendToolListChanged } = server;
    server.sendToolListChanged = () => {};
    try {
      replace(next);
    } catch (error) {
      // One of the server's other tools has the same name.
      replace(current);
      throw error;
    } finally {
      server.sendToolListChanged = sendToolListChanged;
    }
    server.sendToolListChanged();
  }

  update(toolset);
  return { update };
}
