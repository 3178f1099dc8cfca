import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read, root, workspace } from "../repository.js";
import { project, run } from "./consumer.js";

/** The packages whose versions a changeset for `name` alone would raise. */
async function bumpedBy(name, level) {
  const folder = project({ "pnpm-workspace.yaml": read("pnpm-workspace.yaml") });
  const files = {
    ".changeset/config.json": JSON.stringify({ ...JSON.parse(read(".changeset/config.json")), changelog: false }),
    ".changeset/change.md": `---\n"@markov-logic/${name}": ${level}\n---\n\nA change.\n`,
    ...Object.fromEntries(
      workspace.map((member) => [`${member.folder}/package.json`, JSON.stringify(member.manifest)]),
    ),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  await run(folder, join(root, "node_modules/.bin/changeset"), "version");
  const versionOf = (member) => JSON.parse(readFileSync(join(folder, member.folder, "package.json"), "utf8")).version;
  const bumped = workspace.filter(
    (member) => !member.manifest.private && versionOf(member) !== member.manifest.version,
  );
  return bumped.map((member) => member.folder.split("/")[1]).sort();
}

test("a changeset raises its package and the packages that depend on it, and no other", async () => {
  expect(await bumpedBy("formats", "major")).toEqual(["formats", "mln-learn", "srl"]);
  expect(await bumpedBy("backend-kit", "patch")).toEqual(["backend-kit"]);
});
