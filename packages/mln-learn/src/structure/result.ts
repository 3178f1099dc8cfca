// The theory as a model.

import type { Model } from "@markov-logic/logic-core";
import { type Clause, targetOf } from "./clause.js";
import { describeRule, type LearnedRule, rounded } from "./describe.js";
import type { SetUp } from "./set-up.js";

/** The given rules with their new weights, then the learned ones by target and by gain. */
export function resultOf({ search, given }: SetUp): { model: Model; rules: LearnedRule[] } {
  const { features, learned } = search.theory;
  const weights = given.weights.slice();
  for (const { parameter, weight } of features) if (parameter !== undefined) weights[parameter] = rounded(weight);
  const rules = learned
    .sort((a, b) => targetOf(a.clause as Clause) - targetOf(b.clause as Clause) || b.gain - a.gain)
    .map((feature) => describeRule(search, feature));
  const model = given.parameters.toModel(weights);
  return { model: { ...model, rules: [...model.rules, ...rules.map(({ rule }) => rule)] }, rules };
}
