// From a method's name to its backend. Each is loaded only when it is named.

import type { Backend, MapBackend, MarginalBackend, WeightedGraph } from "@markov-logic/graph";
import { OptionError } from "@markov-logic/logic-core";
import { gibbs, mcSat, tempering } from "@markov-logic/sampling";
import { beliefPropagation, exact, maxWalkSat } from "@markov-logic/solvers";
import type { MethodUse } from "../map/auto.js";
import type { MapMethod, MarginalMethod } from "./options.js";

export function marginalBackend(method: Exclude<MarginalMethod, "auto"> | MarginalBackend): MarginalBackend {
  return typeof method === "string" ? { exact, gibbs, mcsat: mcSat, tempering, bp: beliefPropagation }[method] : method;
}

export async function mapBackend(method: Exclude<MapMethod, "auto"> | MapBackend): Promise<MapBackend> {
  if (method === "ilp") return (await import("@markov-logic/ilp")).ilp;
  return typeof method === "string" ? { exact, maxwalksat: maxWalkSat }[method] : method;
}

/** Prepares a backend, which may be a contributor's that answers the other kind of question. */
export async function prepare<Solver>(
  backend: Backend<Solver>,
  task: keyof Solver & string,
  { graph, weights }: WeightedGraph,
): Promise<Solver> {
  const solver = await backend.prepare(graph, weights);
  if (typeof solver?.[task] === "function") return solver;
  throw new OptionError(`the method ${backend.name} does not give ${task === "map" ? "a MAP state" : "probabilities"}`);
}

/** The record of one backend that was given a whole graph. */
export function soleUse({ name }: Backend<unknown>, { graph }: WeightedGraph): MethodUse[] {
  return [{ name, variables: graph.variableCount }];
}
