// The front door of weight learning: prepares the model, chooses a method and runs it.

import { type Database, InputError, type Model } from "@markov-logic/logic-core";
import { poolDomains } from "@markov-logic/mln";
import { fitOnNetworks } from "./fit-networks.js";
import { type LearnMethod, type LearnOptions, suitableMethods } from "./options.js";
import { checkPredicates, generatedPredicates, withClosedEvidence, withUnitFormulas } from "./prepare-model.js";

/** A learned model, and how it was reached. */
export interface LearnResult {
  /** Every soft rule has its weight or its table. */
  readonly model: Model;
  /** The method that ran, which is never `auto`. */
  readonly method: LearnMethod;
  /** What the method minimised, at the end. */
  readonly objective: number;
  readonly iterations: number;
  /** False when the budget or a signal ended the run; `model` is then the best so far. */
  readonly converged: boolean;
  /** The number of weights learned. */
  readonly parameters: number;
  /** The ground hard formulas and labels dropped under `skipViolations`. */
  readonly violations: number;
  readonly notes: readonly string[];
}

/**
 * Learns the weights of `model` from closed worlds: discriminatively with `options.query`, else generatively.
 * An array of worlds has its label domains pooled. Any other iterable is walked once and may reuse one database, so
 * the model must declare its labels.
 */
export async function learn(
  model: Model,
  worlds: Iterable<Database>,
  options: LearnOptions = {},
): Promise<LearnResult> {
  const methods = suitableMethods(options);
  const { query, hidden = [], unitFormulas = true } = options;
  checkPredicates(model, [...(query ?? []), ...hidden]);
  if (model.rules.length > 0 && model.rules.every((rule) => rule.hard)) {
    throw new InputError(
      "there is nothing to learn: every formula is hard. A formula with no final period gets a weight",
    );
  }
  const predicted = [...new Set([...(query ?? generatedPredicates(model)), ...hidden])];
  let prepared = unitFormulas ? withUnitFormulas(model, predicted) : model;
  if (prepared.rules.every((rule) => rule.hard || rule.fixed)) {
    throw new InputError("there is nothing to learn: the model has no formula that is neither hard nor fixed");
  }
  if (query) prepared = withClosedEvidence(prepared, predicted);
  if (Array.isArray(worlds)) prepared = poolDomains(prepared, worlds, predicted);

  return fitOnNetworks(prepared, worlds, predicted, methods, options);
}
