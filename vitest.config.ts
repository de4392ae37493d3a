import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import toolsig from "./transformer/hosts/vite.js";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const exclude = ["**/node_modules/**", "**/fixtures/**"];

const onPackedPackage = (name: string, include: string) => ({
  extends: true as const,
  test: {
    name,
    include: [include],
    exclude,
    globalSetup: ["test/support/pack.ts"],
    // These tests spend part of their time waiting for servers and timeouts. More workers need a group of their own.
    maxWorkers: availableParallelism() + 1,
    sequence: { groupOrder: 1 },
  },
});

// No test uses TLS, and with this set, each Node that a test starts would first parse every certificate.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^toolsig$/, replacement: source("runtime/index.ts") },
      { find: /^toolsig\/(search|code|paged|otel)$/, replacement: source("runtime/$1/index.ts") },
      { find: /^toolsig\/langchain$/, replacement: source("runtime/frameworks/langchain.ts") },
    ],
  },
  test: {
    maxWorkers: "100%",
    // Test files share a process, so each compiler and SDK is loaded once. A test must undo what it changes globally.
    isolate: false,
    restoreMocks: true,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        plugins: [toolsig()],
        test: {
          name: "runtime",
          include: ["test/runtime/**/*.test.ts"],
          exclude,
          execArgv: ["--disallow-code-generation-from-strings"],
        },
      },
      {
        extends: true,
        plugins: [toolsig()],
        test: {
          name: "source",
          include: ["test/{transformer,providers,frameworks,approvals,search,paged}/**/*.test.ts"],
          exclude,
        },
      },
      onPackedPackage("packed", "test/{cli,package,examples,docs}/**/*.test.ts"),
      // These are slow, so `test:hosts` runs them.
      onPackedPackage("builds", "test/builds/**/*.test.ts"),
    ],
  },
});
