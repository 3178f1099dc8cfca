import type { FactorGraph } from "../factor-graph.js";
import { not } from "../gate-pool.js";

/** The inputs of `feature`, if it is hard and they are all literals. */
export function hardLiterals({ hard, inputStart, inputs }: FactorGraph, feature: number): Int32Array | undefined {
  if (!hard[feature]) return undefined;
  for (let i = inputStart[feature]; i < inputStart[feature + 1]; i++) if (inputs[i] < 0) return undefined;
  return inputs.subarray(inputStart[feature], inputStart[feature + 1]);
}

/** For each literal, the literals that may not hold with it, by a hard feature over just the two. */
export type Conflicts = Map<number, Set<number>>;

/** The pairs that a hard feature over two literals forbids, or `undefined` if it is anything else. */
export function forbiddenPairs(graph: FactorGraph, feature: number): [number, number][] | undefined {
  const { hard, inputStart, inputs, atLeast, atMost } = graph;
  if (!hard[feature] || inputStart[feature + 1] - inputStart[feature] !== 2) return undefined;
  const a = inputs[inputStart[feature]];
  const b = inputs[inputStart[feature] + 1];
  if (a < 0 || b < 0 || a >> 1 === b >> 1 || atLeast[feature] > 1 || atMost[feature] < 1) return undefined;
  const pairs: [number, number][] = [];
  if (atLeast[feature] === 1) pairs.push([not(a), not(b)]);
  if (atMost[feature] === 1) pairs.push([a, b]);
  return pairs;
}

export function conflictsOf(graph: FactorGraph): Conflicts {
  const conflicts: Conflicts = new Map();
  for (let f = 0; f < graph.featureCount; f++) {
    for (const [a, b] of forbiddenPairs(graph, f) ?? []) {
      conflicts.set(a, (conflicts.get(a) ?? new Set<number>()).add(b));
      conflicts.set(b, (conflicts.get(b) ?? new Set<number>()).add(a));
    }
  }
  return conflicts;
}

/** For a literal of a Boolean variable, the variable's value where it holds; otherwise -1. */
export function booleanValue({ slotStart, slotVariable }: FactorGraph, literal: number): number {
  const variable = slotVariable[literal >> 1];
  return slotStart[variable + 1] - slotStart[variable] === 2
    ? ((literal >> 1) - slotStart[variable]) ^ (literal & 1)
    : -1;
}
