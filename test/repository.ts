import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const read = (path) => readFileSync(join(root, path), "utf8");

/** The repository's files that match `pattern`, committed or not, as paths from the root. */
export function filesMatching(pattern) {
  const listing = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard"], {
    cwd: root,
    encoding: "utf8",
  });
  return listing.split("\n").filter((path) => pattern.test(path));
}

/** Every workspace package: its folder, and its manifest. */
export const workspace = filesMatching(/^(packages|apps)\/[^/]+\/package\.json$/).map((path) => ({
  folder: path.replace("/package.json", ""),
  manifest: JSON.parse(read(path)),
}));
