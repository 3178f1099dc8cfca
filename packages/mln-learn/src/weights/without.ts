import { subgraph } from "@markov-logic/graph";
import type { Example } from "./training-set.js";

/** 1 for each feature that is hard or that something other than the marked parameters weighs. */
export function neededFeatures({ graph, weights, terms }: Example, dropped: Uint8Array): Uint8Array {
  const { parameter, target } = terms;
  const needed = graph.hard.slice();
  for (let feature = 0; feature < needed.length; feature++) if (weights.features[feature] !== 0) needed[feature] = 1;
  for (let term = 0; term < target.length; term++)
    if (target[term] < 0 && !dropped[parameter[term]]) needed[~target[term]] = 1;
  return needed;
}

/** The example without the terms of the marked parameters, and without the features that only they weighed. */
export function without(example: Example, dropped: Uint8Array): Example {
  const { graph, weights, terms, featureTruth } = example;
  const needed = neededFeatures(example, dropped);
  const features: number[] = [];
  const renumbered = new Int32Array(needed.length);
  for (let feature = 0; feature < needed.length; feature++)
    if (needed[feature]) renumbered[feature] = features.push(feature) - 1;
  const variables = example.truth.map((_, variable) => variable);
  const part = subgraph(graph, weights, variables, new Int32Array(features));

  let size = 0;
  for (let term = 0; term < terms.target.length; term++) size += 1 - dropped[terms.parameter[term]];
  const kept = { parameter: new Int32Array(size), target: new Int32Array(size), coefficient: new Float64Array(size) };
  for (let term = 0, at = 0; at < size; term++) {
    if (dropped[terms.parameter[term]]) continue;
    kept.parameter[at] = terms.parameter[term];
    kept.target[at] = terms.target[term] < 0 ? ~renumbered[~terms.target[term]] : terms.target[term];
    kept.coefficient[at++] = terms.coefficient[term];
  }
  return {
    ...example,
    graph: part.graph,
    weights: part.weights,
    featureTruth: featureTruth?.filter((_, feature) => needed[feature]),
    terms: kept,
  };
}
