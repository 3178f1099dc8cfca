// Runs with a budget of their own, because no peer finishes them or none has the feature.

import { join } from "node:path";
import { measure, mln } from "./measure.js";
import type { Settings } from "./settings.js";
import { printHeader, printRow, rounded } from "./table.js";

interface Budget {
  readonly name: string;
  /** Within the data folder. */
  readonly folder: string;
  readonly command: string | readonly string[];
  readonly seconds: number;
  readonly megabytes?: number;
}

const budgets = (bareNodeSeconds: number): Budget[] => [
  {
    name: "a tiny model",
    folder: "mln/exact",
    command: "infer -i soft-clauses.mln -q P,Q,R",
    seconds: bareNodeSeconds + 0.15,
  },
  {
    name: "grounding and exporting all of Tuffy RC",
    folder: "mln/tuffy-rc",
    command: "ground -i prog.mln -e evidence.db -q category --format wcnf",
    seconds: 2,
    megabytes: 400,
  },
  {
    name: "MAP with transitivity, 1,000 people",
    folder: "mln/smokers",
    command: "infer -i smokers-trans.mln -e people1000.db -q Friends,Smokes,Cancer --map",
    seconds: 15,
    megabytes: 1500,
  },
  {
    name: "marginals for all 1,563 Citeseer citations",
    folder: "mln/citeseer",
    command: "infer -i seg-weighted.mln -e all.evidence.db -q InField",
    seconds: 15,
  },
  {
    name: "generative structure, four UW-CSE areas",
    folder: "mln/uwcse",
    command:
      "learn-structure -i uw-struct-empty.mln -t graphics.core.db,language.core.db,systems.core.db,theory.core.db -o -",
    seconds: 30,
  },
  {
    name: "generative structure, Kinship",
    folder: "mln/kinship",
    command: "learn-structure -i kinship-empty.mln -t train.db -o -",
    seconds: 60,
  },
  {
    name: "one typed sentence, Vietnamese",
    folder: "srl",
    command: ["srl", "label", "--lang", "vi", "--text", "Con mèo đuổi con chuột"],
    seconds: 0.7,
  },
  {
    name: "one typed sentence, English",
    folder: "srl",
    command: ["srl", "label", "--lang", "en", "--text", "The cat chased a mouse"],
    seconds: 0.7,
  },
];

export function runBudgets({ data, only, runs, bareNodeSeconds }: Settings): void {
  const chosen = budgets(bareNodeSeconds).filter(({ name }) => only.test(`budget ${name}`));
  if (data === undefined || chosen.length === 0) return;
  printHeader("Against a budget", "Run", "Seconds", "MB", "Budget", "Outcome");
  for (const { name, folder, command, seconds, megabytes } of chosen) {
    const cost = measure(mln(command, join(data, folder)), runs);
    const met = cost.seconds <= seconds && cost.megabytes <= (megabytes ?? Number.POSITIVE_INFINITY);
    printRow(
      name,
      cost.seconds,
      cost.megabytes,
      `${rounded(seconds, 2)} s${megabytes ? `, ${megabytes} MB` : ""}`,
      met ? "met" : "missed",
    );
  }
}
