import type { Assignment, FactorGraph } from "./factor-graph.js";

/**
 * An assignment of `graph`, as one of a subgraph or of what is left after conditioning. A variable whose value was
 * ruled out takes its first.
 */
export function restrict(
  graph: FactorGraph,
  part: { readonly graph: FactorGraph; readonly slots: Int32Array },
  assignment: Assignment,
): Assignment {
  const values = new Int32Array(part.graph.variableCount);
  part.slots.forEach((original, slot) => {
    const variable = graph.slotVariable[original];
    if (graph.slotStart[variable] + assignment[variable] !== original) return;
    const reduced = part.graph.slotVariable[slot];
    values[reduced] = slot - part.graph.slotStart[reduced];
  });
  return values;
}
