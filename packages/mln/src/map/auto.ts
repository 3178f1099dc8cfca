// The default for MAP. After reduction each part gets local search, which is quick to a good state, and then integer
// programming if that is likely to prove the state, or better it, for a like effort.

import {
  type Executor,
  type FactorGraph,
  inProcess,
  type Job,
  type MapState,
  type SolveRequest,
  type Weights,
} from "@markov-logic/graph";
import { localSearch } from "@markov-logic/solvers";
import { type OpenPart, reduce } from "./reduction.js";

/** How much of a network one method answered. */
export interface MethodUse {
  readonly name: string;
  /** Absent where the method was not handed the network component by component. */
  readonly components?: number;
  readonly variables: number;
}

interface PartTask extends OpenPart {
  readonly seed?: number;
  readonly budget?: number;
}

/** A simplex iteration costs about the program's size, and this is the product of the two that a proof may take. */
const PROOF_EFFORT = 2e8;
/** Branch and cut takes seconds to get going on more variables than this. */
const MOST_TO_BRANCH = 100;
/** With no feasible state in hand there is nothing to answer with, so far more is worth trying. */
const FEASIBILITY_EFFORT = 4e9;

/**
 * MAP on a bare factor graph, synchronously and with little overhead: exact where that is cheap, else by local search.
 * Throws `InfeasibleError` where it proves that no state is feasible.
 */
export function solveMap(graph: FactorGraph, weights: Weights, request: SolveRequest = {}): MapState {
  const { parts, join } = reduce(graph, weights, request);
  return join(tasks(parts, request).map((task) => search(task, request)));
}

/** As `solveMap`, and then integer programming on the parts where that is likely to give a proof quickly. */
export async function autoMap(
  graph: FactorGraph,
  weights: Weights,
  request: SolveRequest & { readonly executor?: Executor } = {},
): Promise<MapState & { readonly methods: MethodUse[] }> {
  request.onProgress?.({ phase: "reducing" });
  const { parts, join } = reduce(graph, weights, request);
  const work = tasks(parts, request);
  const answers =
    work.length > 1
      ? await (request.executor ?? inProcess).open(mapJob, undefined)(work, request.signal)
      : await Promise.all(work.map((task) => searchAndProve(task, request)));
  const methods: MethodUse[] = ["maxwalksat", "ilp"].flatMap((name) => {
    const sizes = answers.filter(({ method }) => method === name).map(({ assignment }) => assignment.length);
    return sizes.length > 0 ? [{ name, components: sizes.length, variables: sizes.reduce((a, b) => a + b) }] : [];
  });
  const settled = methods.reduce((left, { variables }) => left - variables, graph.variableCount);
  if (settled > 0) methods.unshift({ name: "exact", variables: settled });
  return { ...join(answers), methods };
}

/** Solves one part of a MAP problem. */
export const mapJob: Job<undefined, PartTask, MapState & { method: string }> = {
  name: "mln/map",
  prepare: () => (task, signal) => searchAndProve(task, { signal }),
};

/** A budget is shared out by size. */
function tasks(parts: readonly OpenPart[], { seed, budget }: SolveRequest): PartTask[] {
  const total = parts.reduce((sum, { graph }) => sum + graph.inputs.length, 0);
  return parts.map((part) => ({ ...part, seed, budget: budget && (budget * part.graph.inputs.length) / total }));
}

function search({ graph, weights, start, seed, budget }: PartTask, { signal, onProgress }: SolveRequest): MapState {
  return localSearch(graph, weights).map({ start, seed, budget, signal, onProgress });
}

async function searchAndProve(
  task: PartTask,
  { signal, onProgress }: SolveRequest,
): Promise<MapState & { method: string }> {
  const found = search(task, { signal, onProgress });
  const { graph, weights } = task;
  const budget = (found.feasible ? PROOF_EFFORT : FEASIBILITY_EFFORT) / graph.inputs.length;
  // The relaxation alone takes about an iteration for each variable.
  if (found.proven || signal?.aborted || budget < 2 * graph.variableCount) return { ...found, method: "maxwalksat" };
  const { ilp, relaxation } = await import("@markov-logic/ilp");
  const backend = !found.feasible || graph.variableCount <= MOST_TO_BRANCH ? ilp : relaxation;
  const proved = (await backend.prepare(graph, weights)).map({ start: found.assignment, budget, signal, onProgress });
  return { ...proved, bound: proved.bound ?? found.bound, method: proved.proven ? "ilp" : "maxwalksat" };
}
