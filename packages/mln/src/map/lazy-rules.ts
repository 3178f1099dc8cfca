// Which rules to leave to cutting planes. Grounding a rule outright costs once; leaving it out costs a solve each round,
// so only the rules that would dominate the run are left out.

import type { SizeEstimate } from "../ground/index.js";

/** The literals of one rule that take about as long to ground and solve as a few rounds of cutting planes. */
const MOST_LITERALS = 1e6;

/** The positions of the rules to ground late: with `wanted` true all that join open atoms, with false none. */
export function lazyRules(estimate: SizeEstimate, wanted?: boolean): number[] {
  if (wanted === false) return [];
  // A rule with one unknown atom makes weights and no features, so there is nothing to save.
  return estimate.rules
    .filter(({ groundings, literals }) => literals > groundings && (wanted || literals > MOST_LITERALS))
    .map(({ rule }) => rule);
}
