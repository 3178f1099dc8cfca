// Structured mean field (Saul and Jordan 1996). Formulas whose pairs of atoms form a forest need no weakening: their
// likelihood is exact, and inference sums a tree out from its leaves. The other formulas act through predicted values.

import { type FactorGraph, featureScopes } from "@markov-logic/graph";
import { TupleSet } from "@markov-logic/logic-core";
import type { Batch } from "./batch.js";
import type { Fit } from "./epochs.js";
import type { Example } from "./training-set.js";
import { without } from "./without.js";

/**
 * Takes in order the `candidates` that close no loop, and refits them and the rules over single atoms. The
 * rest of the `tying` rules keep the pool's weights. Returns nothing if every candidate has loops.
 */
export function refitForest(
  batch: Batch,
  stacked: readonly Example[],
  candidates: readonly number[],
  tying: readonly number[],
): { fit: Fit; rules: number[] } | undefined {
  const { pool, examples } = batch;
  const outside = (rules: readonly number[]): Uint8Array => pool.maskOf(tying.filter((rule) => !rules.includes(rule)));
  const rules: number[] = [];
  for (const rule of candidates) {
    const mask = outside([...rules, rule]);
    if (examples.every((example) => isForest(without(example, mask).graph))) rules.push(rule);
  }
  if (rules.length === 0) return undefined;

  const fixed = outside(rules);
  const trees = examples.map((example, i) => {
    const tree = without(example, fixed);
    const { parameter, target, coefficient } = stacked[i].terms;
    const slots = tree.weights.slots.slice();
    for (let term = 0; term < target.length; term++) {
      if (fixed[parameter[term]]) slots[target[term]] += coefficient[term] * pool.weights[parameter[term]];
    }
    return { ...tree, weights: { ...tree.weights, slots } };
  });
  return {
    rules,
    fit: batch.regress(trees, { fixed, tolerance: 1e-3, phase: "fitting the formulas that close no loop" }),
  };
}

/** Whether every feature reads at most two variables, and the distinct pairs form no cycle. */
function isForest(graph: FactorGraph): boolean {
  const { start, variables } = featureScopes(graph);
  const parent = Int32Array.from({ length: graph.variableCount }, (_, variable) => variable);
  const rootOf = (variable: number): number => {
    let root = variable;
    for (; parent[root] !== root; root = parent[root]) parent[root] = parent[parent[root]];
    return root;
  };
  const pairs = new TupleSet(2);
  for (let feature = 0; feature < graph.featureCount; feature++) {
    const size = start[feature + 1] - start[feature];
    if (size > 2) return false;
    if (size < 2) continue;
    const [a, b] = [variables[start[feature]], variables[start[feature] + 1]];
    const known = pairs.size;
    if (pairs.add(a < b ? [a, b] : [b, a]) < known) continue;
    if (rootOf(a) === rootOf(b)) return false;
    parent[rootOf(a)] = rootOf(b);
  }
  return true;
}
