// Rebuilds the bundled models. From the repository's root: npm run models -- DATA [vi] [en] [--cross-validate]
// With --cross-validate nothing is written: each recipe is scored from raw text on five folds of its corpus.

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { crossValidate, modelToBytes, train } from "../src/index.js";
import { recipe } from "./recipes.js";
import { shrink } from "./shrink.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "cross-validate": { type: "boolean" } },
});
const [folder, ...named] = positionals;
if (folder === undefined || named.some((name) => name !== "vi" && name !== "en")) {
  console.error("usage: npm run models -- DATA [vi] [en] [--cross-validate]");
  process.exit(2);
}

let shown = "";
function onProgress({ phase }: { phase: string }): void {
  if (phase !== shown) console.error(`${process.uptime().toFixed(0).padStart(5)} s  ${phase}`);
  shown = phase;
}

for (const language of (["vi", "en"] as const).filter((name) => named.length === 0 || named.includes(name))) {
  const { corpus, extra, options } = recipe(language, folder);
  if (values["cross-validate"]) {
    const { core, all, predicates } = await crossValidate(corpus, { ...options, extra, onProgress });
    console.log(
      `${language}: F1 ${core.f1.toFixed(1)} A0+A1, ${all.f1.toFixed(1)} all, ${predicates.f1.toFixed(1)} predicates`,
    );
    continue;
  }
  const packed = gzipSync(modelToBytes(shrink(await train([...corpus, ...extra], { ...options, onProgress }))), {
    level: 9,
  });
  const notice = "// Made by `npm run models`. README.md gives the credit and licence of its training data.";
  writeFileSync(`packages/srl/models/${language}.js`, `${notice}\nexport default "${packed.toString("base64")}";\n`);
  console.log(`${language}: ${(packed.length / 1e6).toFixed(2)} MB gzipped`);
}
