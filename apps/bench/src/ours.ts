// Our side of a workload, and the judge that both sides share.

import { join } from "node:path";
import { readModel } from "@markov-logic/logic-core/node";
import type { Entrant, Figure } from "./contest.js";
import { mln } from "./measure.js";
import { groundWorkload, heldOutQuality, mapGain, marginalErrors, readAnswers, referenceMarginals } from "./quality.js";
import { ourArguments, type Workload } from "./workloads.js";

/** `--tolerance` for each contest, set so that neither our mean nor our maximum error is above the peer's. */
const TOLERANCE: Readonly<Record<string, number>> = {
  "gibbs-smokers Alchemy": 0.02,
  "gibbs-smokers DimmWitted": 0.02,
  "bp-smokers Alchemy": 0.02,
  "mcsat-uwcse Alchemy": 0.05,
  "mcsat-uwcse DimmWitted": 0.02,
};

export function judge(workload: Workload, output: string, dialect?: "alchemy"): Figure[] | Promise<Figure[]> {
  if (workload.files.train) return heldOutQuality(workload, readModel(output, { dialect }));
  if (workload.task === "map") return mapGain(groundWorkload(workload), readAnswers(output));
  return marginalErrors(readAnswers(output), referenceMarginals(workload));
}

export function ourEntrant(workload: Workload, peerName: string, scratch: string): Entrant {
  const output = join(scratch, "ours.out");
  const tolerance = TOLERANCE[`${workload.id} ${peerName}`];
  const args = ourArguments(workload, output) + (tolerance ? ` --tolerance ${tolerance}` : "");
  return { invocation: mln(args, workload.dir), quality: () => judge(workload, output) };
}
