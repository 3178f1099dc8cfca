// Learning for models in which maximum likelihood locks thousands of atoms together, so that neither it nor inference
// can be sampled. It fits each atom to its neighbours' predicted values, which needs no sampling; drops the costly
// formulas that add little; and weakens the pull between atoms until chains mix, as Domke's fast-mixing parameters do.

import { subgraph } from "@markov-logic/graph";
import { Batch } from "./batch.js";
import type { Fit } from "./epochs.js";
import { meanFieldOf } from "./mean-field.js";
import type { Example } from "./training-set.js";
import { weigh } from "./weigh.js";

/** A formula that ties atoms together is kept if it gains this many nats for each of its ground features. */
const PRICE_OF_FEATURE = 0.002;
/** Formulas with fewer ground features than this are always kept. */
const CHEAP_FEATURES = 50_000;
/** The strengths tried, each 1/√2 of the one before. */
const LEVELS = 20;
/** The more a network needs weakening, the larger its hubs, and another world's may be larger still. */
const MARGIN = 1.25;
const ROUGHLY = { tolerance: 1e-4, phase: "fitting to predicted neighbours" };

/** Leaves weights in the pool under which chains mix, if there are any. */
export function fitStacked(whole: Batch): Fit {
  const { pool, prior, options } = whole;
  const { count } = pool.parameters;
  const features = featuresByRule(whole);
  const fixed = new Uint8Array(pool.size);
  for (let entry = 0; entry < count; entry++) fixed[entry] = Number(features.has(pool.parameters.rule(entry)));

  const apart = whole.examples.map((example) => meanFieldOf(example, count));
  pool.weights = pool.weights.map((weight, entry) => (fixed[entry] ? 0 : weight));
  whole.regress(apart, { ...ROUGHLY, fixed });
  const independent = pool.weights;
  const stacked = whole.examples.map((example, i) =>
    meanFieldOf(example, count, whole.solver.marginals(apart[i].graph, weigh(pool, apart[i])).slots),
  );
  const { fit, dropped } = dropCostlyRules(whole, stacked, features);
  const notes = [
    "sampling is unreliable under the likeliest weights, so each atom was fitted to its neighbours' predictions",
  ];
  const isDropped = (entry: number): boolean => entry < count && dropped.includes(pool.parameters.rule(entry));
  const batch =
    dropped.length === 0
      ? whole
      : new Batch(
          pool,
          whole.examples.map((example) => without(example, isDropped)),
          prior,
          options,
        );

  const full = pool.weights;
  const blend = (share: number): Float64Array =>
    independent.map((weight, entry) => weight + share * (full[entry] - weight));
  const strength = strengthThatMixes((share) => {
    pool.weights = blend(share);
    return batch.mixes();
  });
  pool.weights = blend(strength);
  if (strength < 1)
    notes.push(
      `formulas that tie atoms together were weakened to ${strength.toPrecision(2)} of their strength, so that inference converges`,
    );
  return { ...fit, method: "stacked", notes, dropped, converged: fit.converged && !options.signal?.aborted };
}

/** For each rule that has any, the number of features among its terms. */
function featuresByRule({ pool, examples }: Batch): Map<number, number> {
  const byParameter = new Int32Array(pool.parameters.count);
  for (const { terms } of examples) {
    for (let term = 0; term < terms.target.length; term++)
      if (terms.target[term] < 0) byParameter[terms.parameter[term]]++;
  }
  const byRule = new Map<number, number>();
  byParameter.forEach((features, parameter) => {
    const rule = pool.parameters.rule(parameter);
    if (features > 0) byRule.set(rule, (byRule.get(rule) ?? 0) + features);
  });
  return byRule;
}

/** Fits the stacked examples, then tries them without each costly rule in turn, the costliest first. */
function dropCostlyRules(
  batch: Batch,
  stacked: readonly Example[],
  features: ReadonlyMap<number, number>,
): { fit: Fit; dropped: number[] } {
  const { pool } = batch;
  const dropped: number[] = [];
  let fit = batch.regress(stacked, ROUGHLY);
  for (const [rule, size] of [...features].filter(([, size]) => size >= CHEAP_FEATURES).sort((a, b) => b[1] - a[1])) {
    const kept = pool.weights;
    const fixed = new Uint8Array(pool.size);
    for (let entry = 0; entry < pool.parameters.count; entry++) {
      fixed[entry] = Number([...dropped, rule].includes(pool.parameters.rule(entry)));
    }
    pool.weights = kept.map((weight, entry) => (fixed[entry] ? 0 : weight));
    const trial = batch.regress(stacked, { ...ROUGHLY, fixed });
    if (trial.objective - fit.objective < PRICE_OF_FEATURE * size) {
      dropped.push(rule);
      fit = trial;
    } else pool.weights = kept;
  }
  return { fit, dropped };
}

/** The example without the terms of some parameters, and without the features that only they weighed. */
function without(example: Example, isDropped: (parameter: number) => boolean): Example {
  const { graph, weights, terms, featureTruth } = example;
  const needed = graph.hard.map((hard, feature) => hard | Number(weights.features[feature] !== 0));
  const kept: number[] = [];
  for (let term = 0; term < terms.target.length; term++) {
    if (isDropped(terms.parameter[term])) continue;
    kept.push(term);
    if (terms.target[term] < 0) needed[~terms.target[term]] = 1;
  }
  const features: number[] = [];
  const renumbered = Int32Array.from(needed, (isNeeded, feature) => (isNeeded ? features.push(feature) - 1 : -1));
  const variables = example.truth.map((_, variable) => variable);
  const part = subgraph(graph, weights, variables, Int32Array.from(features));
  return {
    ...example,
    graph: part.graph,
    weights: part.weights,
    featureTruth: featureTruth && Uint8Array.from(features, (feature) => featureTruth[feature]),
    terms: {
      parameter: Int32Array.from(kept, (term) => terms.parameter[term]),
      target: Int32Array.from(kept, (term) =>
        terms.target[term] < 0 ? ~renumbered[~terms.target[term]] : terms.target[term],
      ),
      coefficient: Float64Array.from(kept, (term) => terms.coefficient[term]),
    },
  };
}

/** The greatest strength that mixes, by bisection over its logarithm, less a margin. */
function strengthThatMixes(mixesAt: (strength: number) => boolean): number {
  const strengthAt = (level: number): number => 2 ** (-level / 2);
  let frozen = -1;
  let mixing = LEVELS;
  while (mixing - frozen > 1) {
    const level = (frozen + mixing) >> 1;
    if (mixesAt(strengthAt(level))) mixing = level;
    else frozen = level;
  }
  // Where nothing mixes, hard or fixed formulas are the cause, and weakening the others would lose accuracy for nothing.
  return mixing === LEVELS ? 1 : strengthAt(MARGIN * mixing);
}
