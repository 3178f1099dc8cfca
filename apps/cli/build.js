// Bundles the command from the packages' sources. Each command is a lazy chunk, so a run parses only what it uses.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const packages = join(here, "../../packages");
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Each entry point of a package with its source file. An install from git has no workspace links to find them by. */
function sourcesOf(folder) {
  const { name, exports } = manifestIn(join(packages, folder));
  return Object.entries(exports).map(([subpath, target]) => [
    name + subpath.slice(1),
    join(packages, folder, target["@markov-logic/source"] ?? target),
  ]);
}

rmSync(`${here}dist`, { recursive: true, force: true });
await build({
  absWorkingDir: here,
  entryPoints: ["src/main.ts", "src/command-thread.ts", "src/job-thread.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  alias: Object.fromEntries(readdirSync(packages).flatMap(sourcesOf)),
  // These find files of their own beside their scripts, so they are installed and not bundled.
  external: Object.keys(manifestIn(here).dependencies),
  // Bundled CommonJS libraries still require Node's own modules.
  banner: {
    js: 'import { createRequire as $createRequire } from "node:module"; const require = $createRequire(import.meta.url);',
  },
  logLevel: "warning",
});
