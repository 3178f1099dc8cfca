import {
  type FactorGraph,
  InfeasibleError,
  isFeasible,
  type MapBackend,
  type MapState,
  type SolveRequest,
  score,
  subgraph,
  type Weights,
} from "@markov-logic/graph";
import { factorGraphs } from "./arbitrary.js";
import { enumerate } from "./enumerate.js";
import {
  type Case,
  check,
  checkManners,
  demand,
  demandClose,
  demandInRange,
  type SuiteOptions,
  unless,
} from "./suite.js";

/** What a MAP backend promises beyond the contract. */
export interface MapSuiteOptions extends SuiteOptions {
  /** False for a heuristic that may miss the optimum of six variables. Its claims are still checked. Default true. */
  readonly optimal?: boolean;
}

const SLACK = 1e-6;

/** Checks a MAP backend and each capability that it declares against enumeration. Rejects with a `ConformanceError`. */
export async function checkMapBackend(backend: MapBackend, options: MapSuiteOptions = {}): Promise<void> {
  const { capabilities } = backend;
  const graphs = factorGraphs();
  const demandRight = (graph: FactorGraph, weights: Weights, found: MapState, { clamp, start }: SolveRequest): void => {
    const { bestScore } = enumerate(graph, weights, clamp);
    demandInRange(graph, found.assignment);
    demandClose(found.score, score(graph, weights, found.assignment), SLACK, "the reported score");
    demand(found.feasible === isFeasible(graph, found.assignment), "`feasible` is wrong");
    demand(!clamp?.some((value, v) => value >= 0 && found.assignment[v] !== value), "a clamped variable moved");
    demand(
      (found.bound ?? Infinity) >= bestScore - SLACK,
      `the bound ${found.bound} is below the optimum ${bestScore}`,
    );
    demand(found.proven || !capabilities.exact, "an exact backend gave no proof");
    if (options.optimal === false && !found.proven && !start) return;
    demand(found.feasible, "the state is not feasible");
    demandClose(found.score, bestScore, SLACK, "the score");
  };
  /** Makes each request of one solver in turn, so that nothing may linger from the one before. */
  const asking =
    (requests: (given: Case) => SolveRequest[]) =>
    async (given: Case): Promise<void> => {
      const solver = await backend.prepare(given.graph, given.weights);
      for (const request of requests(given)) {
        demandRight(
          given.graph,
          request.weights ?? given.weights,
          solver.map({ ...options.request, ...request }),
          request,
        );
      }
    };
  const grows = async ({ graph, weights }: Case): Promise<void> => {
    const half = Int32Array.from(graph.hard.keys()).subarray(0, graph.featureCount >> 1);
    const first = subgraph(graph, weights, Int32Array.from(Array(graph.variableCount).keys()), half);
    const solver = await backend.prepare(first.graph, first.weights);
    solver.map(options.request);
    demand(solver.addFactors !== undefined, "the solver has no `addFactors`");
    solver.addFactors?.(graph, weights);
    demandRight(graph, weights, solver.map(options.request), {});
  };
  const refuses = async ({ graph, weights }: Case): Promise<void> => {
    const found = await unless(InfeasibleError, async () =>
      (await backend.prepare(graph, weights)).map(options.request),
    );
    demand(!found?.feasible, "it called a state feasible");
  };

  await check(
    "finds a best state",
    graphs,
    options,
    asking(() => [{}]),
  );
  await check(
    "keeps hard features under heavy weights",
    factorGraphs({ maxWeight: 1000 }),
    options,
    asking(() => [{}]),
  );
  await checkManners(backend, graphs, options, (solver, request) => solver.map(request));
  if (capabilities.newWeights)
    await check(
      "takes new weights",
      graphs,
      options,
      asking((given) => [{ weights: given.otherWeights }, {}]),
    );
  if (capabilities.clamping)
    await check(
      "clamps variables",
      graphs,
      options,
      asking(({ clamp }) => [{ clamp }, {}]),
    );
  if (capabilities.warmStart)
    await check(
      "does no worse than its start",
      graphs,
      options,
      asking(({ truth }) => [{ start: truth.best }]),
    );
  if (capabilities.addedFactors) await check("takes added factors", graphs, options, grows);
  await check("claims no state where none is feasible", graphs, { ...options, runs: 5 }, refuses, false);
}
