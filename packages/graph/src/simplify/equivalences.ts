// Equivalent-literal substitution: Boolean variables that hard features tie together, as symmetry does, become one.

import { FactorGraphBuilder } from "../builder.js";
import { findRoot } from "../components.js";
import { InfeasibleError } from "../errors.js";
import { valueCount, type WeightedGraph } from "../factor-graph.js";
import { not } from "../gate-pool.js";
import { type Rewriting, rewrite } from "../rewriting.js";
import { booleanValue, conflictsOf } from "./conflicts.js";

/** The graph with one variable for each class of equivalent ones, or `undefined` if there are none. */
export function mergeEquivalents(source: WeightedGraph): Rewriting | undefined {
  const { graph } = source;
  const { slotStart, slotVariable } = graph;
  const conflicts = conflictsOf(graph);
  const slotWhere = (literal: number): number => slotStart[slotVariable[literal >> 1]] + booleanValue(graph, literal);
  // Slots that are true together share a root, which is the first of them.
  const parent = slotVariable.map((_, slot) => slot);
  let merged = false;
  for (const [a, rivals] of conflicts) {
    for (const b of rivals) {
      if (!conflicts.get(not(a))?.has(not(b)) || booleanValue(graph, a) < 0 || booleanValue(graph, b) < 0) continue;
      const roots = [findRoot(parent, slotWhere(a)), findRoot(parent, slotWhere(not(b)))];
      parent[Math.max(...roots)] = Math.min(...roots);
      merged = true;
    }
  }
  if (!merged) return undefined;

  const builder = new FactorGraphBuilder();
  const slotInputs = new Int32Array(slotVariable.length);
  for (let v = 0; v < graph.variableCount; v++) {
    const first = slotStart[v];
    const size = valueCount(graph, v);
    if (size === 2 && findRoot(parent, first) === findRoot(parent, first + 1)) throw new InfeasibleError();
    const kept = parent[first] === first ? builder.addVariable(size) : -1;
    for (let value = 0; value < size; value++) {
      slotInputs[first + value] = kept >= 0 ? builder.is(kept, value) : slotInputs[findRoot(parent, first + value)];
    }
  }
  return rewrite(source, builder, slotInputs);
}
