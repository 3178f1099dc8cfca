// Control variates from the sampler's own noise, after Dellaportas and Kontoyiannis. A draw less its conditional
// probability has mean zero, and its sum over a batch says how lucky that variable was. Luck spreads to the neighbours
// through the couplings; subtracting the linear part of that spread leaves the estimate unbiased and, where couplings
// are moderate, removes most of its variance.

import type { Couplings, FactorGraph } from "@markov-logic/graph";
import type { Tally } from "../kernels/kernel.js";
import { slotMeans } from "../kernels/tally.js";

/** How many links luck is followed along. */
const DEPTH = 8;

/** The work of correcting one batch, or 0 if no soft feature couples two literals. */
export function correctionWork({ featureCount, hard, inputStart }: FactorGraph): number {
  let pairs = 0;
  for (let feature = 0; feature < featureCount; feature++) {
    if (!hard[feature] && inputStart[feature + 1] - inputStart[feature] === 2) pairs++;
  }
  return 2 * DEPTH * pairs;
}

/** Returns a function that gives a batch's corrected slot means. `slopes` must come from other steps. */
export function luckRemover(
  graph: FactorGraph,
  couplings: Couplings,
  slopes: Float64Array,
): (tally: Tally) => Float64Array {
  const { variableCount, slotStart } = graph;
  const { start, partner, weight } = couplings;
  /** By slot: the luck of its draws, and the part of that which its neighbours caused. */
  const luck = new Float64Array(graph.slotVariable.length);
  const caused = new Float64Array(variableCount);
  const pull = (slot: number): number => {
    let sum = 0;
    for (let at = start[slot]; at < start[slot + 1]; at++) sum += weight[at] * luck[partner[at]];
    return sum;
  };
  return (tally) => {
    const { noise, steps } = tally;
    const means = slotMeans([tally]);
    luck.fill(0);
    for (let pass = 0; pass < DEPTH; pass++) {
      for (let variable = 0; variable < variableCount; variable++) {
        if (slopes[variable] === 0) continue;
        const first = slotStart[variable];
        caused[variable] = slopes[variable] * (pull(first + 1) - pull(first));
        luck[first + 1] = caused[variable] + noise[variable] / steps;
        luck[first] = -luck[first + 1];
      }
    }
    for (let variable = 0; variable < variableCount; variable++) {
      if (slopes[variable] === 0) continue;
      means[slotStart[variable]] += caused[variable];
      means[slotStart[variable] + 1] -= caused[variable];
    }
    return means;
  };
}
