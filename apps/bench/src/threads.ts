// What a second thread gains on long runs, and that it costs nothing on a short one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { median, mln, runOnce } from "./measure.js";
import { inScratch, writeFiles } from "./scratch.js";
import type { Settings } from "./settings.js";
import { printHeader, printRow } from "./table.js";

const SMOKERS = "infer -i smokers.mln -q Smokes,Cancer -e";
const CORPUS_COPIES = 2;

export async function runThreads({ data, only, runs }: Settings): Promise<void> {
  if (data === undefined) return;
  await inScratch((scratch) => {
    const chosen = [
      ["a short run", join(data, "mln/smokers"), `${SMOKERS} people1000.db`],
      ["sampling", join(data, "mln/smokers"), `${SMOKERS} people10000.db --tolerance 0.00015 --budget 3e10`],
      ["structure search", join(data, "mln/kinship"), "learn-structure -i kinship-empty.mln -t train.db -o -"],
      ["corpus labelling", scratch, "srl label --lang en corpus --json"],
    ].filter(([name]) => only.test(`threads ${name}`));
    if (chosen.length === 0) return;
    writeFiles(scratch, {
      corpus: readFileSync(join(data, "srl/en/en_ewt-up-train.conllu"), "utf8").repeat(CORPUS_COPIES),
    });
    printHeader("Threads", "Run", "One thread, s", "Two threads, s", "Gain", "Same output");
    for (const [name, folder, command] of chosen) {
      const [one, two] = [1, 2].map((threads) =>
        Array.from({ length: runs }, () => runOnce(mln(command, folder, threads))),
      );
      const [slow, fast] = [one, two].map((results) => median(results.map(({ seconds }) => seconds)));
      printRow(name, slow, fast, slow / fast, one[0].stdout === two[0].stdout ? "yes" : "no");
    }
  });
}
