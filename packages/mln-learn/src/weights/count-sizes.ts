// How far one atom moves each formula's count. A formula over shared publications may change by dozens where another
// changes by one, so the same prior on both weights would leave the first almost free.

import { meanFieldOf, truthSlots } from "./mean-field.js";
import type { Example } from "./training-set.js";
import type { WeightPool } from "./weight-pool.js";

/**
 * By rule, the root mean square of the change in its count when one variable varies and the rest keep their true values,
 * over the variables that change it at all. It is at least 1. Rows of label weights are not counted.
 */
export function countSizes({ parameters }: WeightPool, examples: readonly Example[], rules: number): Float64Array {
  const [squares, changes] = [new Float64Array(rules), new Float64Array(rules)];
  for (const example of examples) {
    if (example.terms.target.length === 0) continue;
    const { slotStart, slotVariable } = example.graph;
    const { parameter, target, coefficient } = meanFieldOf(example, parameters.count, truthSlots(example)).terms;
    const counts = new Float64Array(slotVariable.length);
    // Each parameter's terms come together, with one for each slot.
    for (let first = 0, end = 0; first < target.length; first = end) {
      for (; end < target.length && parameter[end] === parameter[first]; end++) counts[target[end]] = coefficient[end];
      const rule = parameters.rule(parameter[first]);
      for (let term = first; term < end; term++) {
        const variable = slotVariable[target[term]];
        const change = takeRange(counts, slotStart[variable], slotStart[variable + 1]);
        squares[rule] += change ** 2;
        if (change > 0) changes[rule]++;
      }
    }
  }
  return squares.map((sum, rule) => Math.max(1, Math.sqrt(sum / (changes[rule] || 1))));
}

/** The greatest value less the least. It sets them all to 0, so that a variable counts once. */
function takeRange(values: Float64Array, first: number, end: number): number {
  let least = Infinity;
  let most = -Infinity;
  for (let at = first; at < end; at++) {
    least = Math.min(least, values[at]);
    most = Math.max(most, values[at]);
    values[at] = 0;
  }
  return most - least;
}
