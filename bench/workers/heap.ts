/** The bytes that survive a full collection. Needs `--expose-gc`. */
export function settledHeap(): number {
  if (!globalThis.gc) throw new Error("Node must be started with --expose-gc.");
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}
