import { type FactorGraph, valueCount } from "@markov-logic/graph";

/** About 500 MB of tables. */
const MOST = 2 ** 26;

/** A budget that would do if the graph were a chain or a tree, however long and however many values its variables have. */
export function treeBudget(graph: FactorGraph): number {
  let cells = 0;
  for (let variable = 0; variable < graph.variableCount; variable++) cells += valueCount(graph, variable) ** 2;
  return Math.min(MOST, 2 * cells);
}
