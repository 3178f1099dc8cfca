import type { MarginalBackend } from "@markov-logic/graph";
import { type GroundNetwork, ground } from "../ground/index.js";
import { findsFeasible } from "../map/feasibility.js";
import { autoMarginals } from "../marginals/auto.js";
import { marginalBackend, prepare, soleUse } from "./backends.js";
import type { InferOptions, MarginalMethod } from "./options.js";
import type { Problem } from "./problem.js";
import { MarginalResult } from "./results.js";

/** Grounds what the query needs and finds each query atom's probability. */
export async function inferMarginals(problem: Problem, options: InferOptions): Promise<MarginalResult> {
  const { seed, signal, onProgress, tolerance, budget, executor } = options;
  const method = (options.method ?? "auto") as MarginalMethod | MarginalBackend;
  const request = { seed, signal, onProgress, tolerance, budget };
  const network = ground(problem.model, problem.evidence, problem.options);
  const { graph, weights } = network;
  const possible = await findsFeasible(graph, request);
  const backend = method === "auto" ? undefined : marginalBackend(method);
  const found = backend
    ? { ...(await prepare(backend, "marginals", network)).marginals(request), methods: soleUse(backend, network) }
    : await autoMarginals(graph, weights, { ...request, executor, wanted: queried(network) });
  // The partition function of a network that leaves out what the query does not need would mean nothing to the user.
  const logPartition = problem.options.complete ? found.logPartition : undefined;
  const converged = found.converged && (possible || found.logPartition !== undefined);
  return new MarginalResult(problem.model, network, { ...found, logPartition, converged }, found.methods);
}

/** 1 for each variable that holds a query atom. */
function queried(network: GroundNetwork): Uint8Array {
  const { variableCount, slotVariable } = network.graph;
  const wanted = new Uint8Array(variableCount);
  for (const literal of network.answers().literals) if (literal >= 0) wanted[slotVariable[literal >> 1]] = 1;
  return wanted;
}
