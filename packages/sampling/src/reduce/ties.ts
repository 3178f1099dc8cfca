// Equivalent literal substitution, as SAT solvers do it: Boolean variables that hard features make equal or opposite
// become one, since no single flip could ever change them.

import {
  FactorGraphBuilder,
  findRoot,
  InfeasibleError,
  type Rewriting,
  rewrite,
  valueCount,
  type WeightedGraph,
} from "@markov-logic/graph";
import { forbiddenStates } from "./forbidden.js";

const EQUAL = 0b0110;
const OPPOSITE = 0b1001;

/** The graph with tied variables merged, if there are any. Throws `InfeasibleError` if one is tied to its negation. */
export function mergeTies(source: WeightedGraph): Rewriting | undefined {
  const { graph } = source;
  const { slotStart } = graph;
  // A forest over slots, in which a root is the lowest of the slots that always hold together.
  const parent = graph.slotVariable.map((_, slot) => slot);
  const unite = (one: number, other: number): void => {
    const roots = [findRoot(parent, one), findRoot(parent, other)];
    parent[Math.max(...roots)] = Math.min(...roots);
  };
  for (const { variables, mask } of forbiddenStates(graph, 2)) {
    const [one, other] = variables.map((variable) => slotStart[variable]);
    for (const value of [0, 1]) {
      if ((mask & EQUAL) === EQUAL) unite(one + value, other + value);
      if ((mask & OPPOSITE) === OPPOSITE) unite(one + value, other + 1 - value);
    }
  }
  if (parent.every((root, slot) => root === slot)) return undefined;

  const builder = new FactorGraphBuilder();
  const slotInputs = new Int32Array(parent.length);
  for (let variable = 0; variable < graph.variableCount; variable++) {
    const first = slotStart[variable];
    const size = valueCount(graph, variable);
    if (size === 2 && findRoot(parent, first) === findRoot(parent, first + 1)) throw new InfeasibleError();
    const fresh = findRoot(parent, first) === first ? builder.addVariable(size) : -1;
    for (let value = 0; value < size; value++) {
      slotInputs[first + value] = fresh < 0 ? slotInputs[findRoot(parent, first + value)] : builder.is(fresh, value);
    }
  }
  return rewrite(source, builder, slotInputs);
}
