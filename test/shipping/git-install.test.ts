import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root } from "../repository.js";
import { install, model, project, run } from "./consumer.js";

test("an install from git gives a working mln, with its solver and its bundled models", async () => {
  const folder = project({ "m.mln": model });
  await install(folder, `git+${pathToFileURL(root)}`);
  const mln = (...args) => run(folder, join(folder, "node_modules/.bin/mln"), ...args);
  expect(await mln("infer", "-i", "m.mln", "-q", "P")).toBe("P(A) 0.731059\n");
  expect(await mln("infer", "-i", "m.mln", "-q", "P", "--map", "--method", "ilp")).toBe("P(A) 1\n");
  for (const [language, text] of [
    ["vi", "Tôi đọc sách."],
    ["en", "Cats chase mice."],
  ]) {
    const { predicates } = JSON.parse(await mln("srl", "label", "--lang", language, "--text", text, "--json"));
    expect(predicates[0].arguments).toMatchObject([
      { role: "A0", head: 1 },
      { role: "A1", head: 3 },
    ]);
  }
});
