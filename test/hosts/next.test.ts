import { expect, test } from "vitest";
import { documented, extending } from "../builds/support/documented.js";
import { COMPILER_OPTIONS } from "../builds/support/fixture.js";
import { describeHosts, type Host, NATIVE } from "../builds/support/host-checks.js";
import { createQuickProject } from "../cli/support.js";
import { installed, program } from "./installed.js";

function nextOn(bundler: string, config: Record<string, string>): Host {
  const flag = `--${bundler.toLowerCase()}`;
  return {
    name: `Next.js on ${bundler}`,
    packages: { ...NATIVE, ...installed("next", "react", "react-dom", "@types/react", "@types/node") },
    files: {
      "tsconfig.json": {
        compilerOptions: { ...COMPILER_OPTIONS, rootDir: ".", moduleResolution: "nodenext" },
        include: ["src"],
      },
      ...config,
      "src/app/report/route.ts": `import { report } from "../../report.js";
        export const dynamic = "force-static";
        export const GET = () => new Response(report());`,
      // Next.js maps a stack only as it logs it, so this follows the top frame through the map that the build wrote.
      "print.js": `import { readFileSync } from "node:fs";
        import { SourceMap } from "node:module";
        const body = readFileSync(".next/server/app/report.body", "utf8");
        console.log(body.replace(/\\((\\/.+?):(\\d+):(\\d+)\\)/, (_, chunk, line, column) => {
          const origin = new SourceMap(JSON.parse(readFileSync(chunk + ".map", "utf8"))).findOrigin(+line, +column);
          return [origin.fileName, origin.lineNumber, origin.columnNumber].join(":");
        }));`,
    },
    commands: [
      [program("next"), "build", flag],
      ["node", "print.js"],
    ],
    watch: {
      command: [program("next"), "dev", flag, "--hostname", "127.0.0.1", "--port", "{port}"],
      reportFrom: "/report",
    },
  };
}

describeHosts([
  nextOn(
    "Turbopack",
    // Turbopack reads nothing outside its root, and the linked packages lie outside the project.
    extending(
      "next.config.js",
      `turbopack: { ...base.turbopack, root: "/" },
      typescript: { ignoreBuildErrors: true },
      experimental: { turbopackFileSystemCacheForBuild: true, serverSourceMaps: true }`,
    ),
  ),
  nextOn(
    "webpack",
    // Minified, the frame maps to the line of the function and not of its `throw`.
    extending(
      "next.config.js",
      `typescript: { ignoreBuildErrors: true },
      experimental: { extensionAlias: { ".js": [".ts", ".js"] }, serverSourceMaps: true, serverMinification: false }`,
      documented("// next.config.js, on webpack"),
    ),
  ),
]);

test.each(["module", "commonjs"])("toolsig call runs a file that is written for Next's server, as %s", (type) => {
  const project = createQuickProject(
    {
      "package.json": { type },
      "node_modules/guarded/index.js": 'require("server-only");',
      "node_modules/server-only/index.js": 'throw new Error("This module cannot be imported from a Client Component");',
      "tools.ts": `import "server-only";
        import "client-only";
        import "guarded";
        import { cookies } from "next/headers";
        import { tool } from "toolsig";
        export const kind = tool(() => typeof cookies);`,
    },
    { ...NATIVE, ...installed("next") },
  );
  expect(project.toolsig(["call", "tools.ts", "kind()"]).output).toBe('"function"\n');
});
