// What is left after reduction sometimes needs no sampling.

import type { StopSignal } from "@markov-logic/graph";
import { emptyTally } from "../kernels/tally.js";
import { isDense } from "./collapse.js";
import { countExactly } from "./counting.js";
import type { Reduced } from "./reduce.js";
import { sumOverSubsets } from "./subsets.js";

/** The exact marginals of the original graph, where the reduced one is exchangeable or one small equivalence relation. */
export function shortcut(
  { target, readout }: Reduced,
  signal?: StopSignal,
): { slots: Float64Array; method: string } | undefined {
  const read = (slots: Float64Array, joints: Float64Array): Float64Array =>
    readout(slots, { ...emptyTally(target), steps: 1, joints }, slots);
  if (target.partitions) {
    const slots = sumOverSubsets(target, target.partitions[0], signal);
    return slots && { slots: read(slots, new Float64Array(0)), method: "exact over subsets" };
  }
  const counted = isDense(target.graph) ? countExactly(target, target.joints ?? []) : undefined;
  return counted && { slots: read(counted.slots, counted.joints), method: "exact by symmetry" };
}
