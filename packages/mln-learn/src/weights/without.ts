import { subgraph } from "@markov-logic/graph";
import type { Example } from "./training-set.js";

/** The example without the terms of the marked parameters, and without the features that only they weighed. */
export function without(example: Example, dropped: Uint8Array): Example {
  const { graph, weights, terms, featureTruth } = example;
  const needed = graph.hard.map((hard, feature) => hard | Number(weights.features[feature] !== 0));
  const kept: number[] = [];
  for (let term = 0; term < terms.target.length; term++) {
    if (dropped[terms.parameter[term]]) continue;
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
