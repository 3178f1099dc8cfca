// The front door of weight learning: prepares the model, chooses a method and runs it.

import { TooLargeError } from "@markov-logic/graph";
import { type Database, InputError, type Model, Truth } from "@markov-logic/logic-core";
import { poolDomains } from "@markov-logic/mln";
import { fitPseudoLikelihood } from "../pseudo-likelihood/pseudo-likelihood.js";
import { fitOnNetworks } from "./fit-networks.js";
import { type LearnMethod, type LearnOptions, suitableMethods } from "./options.js";
import { checkPredicates, generatedPredicates, withClosedEvidence, withUnitFormulas } from "./prepare-model.js";
import { priorOf } from "./prior.js";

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
  if (
    Array.isArray(worlds) &&
    worlds.every((world) => world.size === 0 && world.domains.size === 0) &&
    model.domains.size === 0
  ) {
    throw new InputError("there is nothing to learn from: the training data hold no facts");
  }
  if (query) prepared = withClosedEvidence(prepared, predicted);
  if (Array.isArray(worlds)) prepared = poolDomains(prepared, worlds, predicted);

  const pseudo = methods.includes("pseudo-likelihood");
  const others = methods.filter((method) => method !== "pseudo-likelihood");
  const generative = query === undefined && !(Array.isArray(worlds) && hasUnknownAtoms(worlds));
  if (pseudo && (generative || others.length === 0)) return byPseudoLikelihood(prepared, worlds, options);
  try {
    return fitOnNetworks(prepared, worlds, predicted, others, options);
  } catch (error) {
    if (!(error instanceof TooLargeError && pseudo && Array.isArray(worlds))) throw error;
    const result = byPseudoLikelihood(prepared, worlds, options);
    return { ...result, notes: ["the ground network is too large, so pseudo-likelihood was used", ...result.notes] };
  }
}

function byPseudoLikelihood(model: Model, worlds: Iterable<Database>, options: LearnOptions): LearnResult {
  const { l1, l2 } = priorOf(model, options);
  const priorDeviation = l2.map((precision) => precision ** -0.5);
  const query = options.query ?? generatedPredicates(model);
  return {
    ...fitPseudoLikelihood(model, worlds, { ...options, query, l1, priorDeviation }),
    method: "pseudo-likelihood",
  };
}

function hasUnknownAtoms(worlds: readonly Database[]): boolean {
  const tables = worlds.flatMap((world) => [...world.tables.values()]);
  return tables.some(({ truths, size }) => truths.subarray(0, size).includes(Truth.Unknown));
}
