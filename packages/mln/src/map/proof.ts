// When integer programming is worth a try after local search. A simplex iteration costs about the program's size, so
// effort is counted as the product of the two.

import type { MapState, RunOptions, WeightedGraph } from "@markov-logic/graph";

const EFFORT = {
  /** Search is reliable on soft features, so only a proof is at stake. */
  soft: 1e7,
  /** Hard features can hide the optimum from search, as in a matching, and they tend to make the relaxation tight. */
  hard: 4e8,
  /** There is no answer without it. */
  unsolved: 4e9,
};

/** Branch and cut takes seconds to get going, unless the graph is this small and the relaxation leaves so little gap. */
const BRANCHING = { variables: 200, gap: 0.05, iterations: 1500 };

/** A state at least as good as `found`, with a bound at least as tight. The effort falls with `share`, so many parts do not multiply it. */
export async function prove(
  { graph, weights }: WeightedGraph,
  found: MapState,
  share: number,
  { signal, onProgress }: RunOptions,
): Promise<MapState> {
  const effort = !found.feasible ? EFFORT.unsolved : graph.hard.includes(1) ? EFFORT.hard : EFFORT.soft;
  const slots = graph.slotVariable.length;
  // Hard rows enter the program only when violated, and then no more than a few for each column.
  const size = Math.min(graph.inputs.length, 10 * (slots + graph.hard.reduce((soft, hard) => soft + 1 - hard, 0)));
  const budget = (effort * Math.sqrt(share)) / size;
  // The relaxation alone takes about an iteration for each row that binds.
  if (budget < graph.variableCount + Math.min(graph.featureCount, slots)) return found;
  onProgress?.({ phase: "proving" });
  const { ilp, relaxation } = await import("@markov-logic/ilp");
  const attempt = async (backend: typeof ilp, from: MapState, budget: number): Promise<MapState> => {
    const next = (await backend.prepare(graph, weights)).map({ start: from.assignment, budget, signal, onProgress });
    return { ...next, bound: Math.min(next.bound ?? Infinity, from.bound ?? Infinity) };
  };
  if (!found.feasible) return attempt(ilp, found, budget);

  const relaxed = await attempt(relaxation, found, budget);
  const gap = ({ bound = Infinity, score }: MapState): number => bound - score;
  const near = graph.variableCount <= BRANCHING.variables && gap(relaxed) < BRANCHING.gap * gap(found);
  return near && !relaxed.proven ? attempt(ilp, relaxed, BRANCHING.iterations * Math.sqrt(share)) : relaxed;
}
