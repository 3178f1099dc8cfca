// What the two conformance suites share: how a case is drawn, and the promises that every backend makes.

import {
  type Backend,
  type FactorGraph,
  type InfeasibleError,
  type SolveRequest,
  TooLargeError,
  valueCount,
  type WeightedGraph,
  type Weights,
} from "@markov-logic/graph";
import fc from "fast-check";
import { type Enumeration, enumerate } from "./enumerate.js";

/** How much a suite tries. */
export interface SuiteOptions {
  /** Random graphs for each check. Default 40. */
  readonly runs?: number;
  /** Default 0. */
  readonly seed?: number;
  /** Added to every request, such as a smaller `budget`. */
  readonly request?: Pick<SolveRequest, "budget">;
}

/** A backend broke the contract. The message names the check and the smallest graph found that fails it. */
export class ConformanceError extends Error {
  override readonly name: string = "ConformanceError";
}

/** A graph, with material for each kind of request. */
export interface Case extends WeightedGraph {
  readonly truth: Enumeration;
  readonly otherWeights: Weights;
  /** Holds some variables at their values in a feasible state. */
  readonly clamp: Int32Array;
}

export function demand(holds: boolean, complaint: string): void {
  if (!holds) throw new Error(complaint);
}

export function demandClose(found: number, expected: number, slack: number, what: string): void {
  demand(Math.abs(found - expected) <= slack, `${what} is ${found}, not ${expected}`);
}

function caseOf({ graph, weights }: WeightedGraph, held: number): Case {
  const otherWeights = {
    slots: weights.slots.toReversed(),
    features: weights.features.map((weight) => -weight),
    offset: 1,
  };
  const clamp = enumerate(graph, otherWeights).best.map((value, v) => ((held >> v) & 1 ? value : -1));
  return { graph, weights, truth: enumerate(graph, weights), otherWeights, clamp };
}

/** Runs one named check on random graphs that are feasible or, if asked, on those that are not. */
export async function check(
  title: string,
  graphs: fc.Arbitrary<WeightedGraph>,
  options: SuiteOptions,
  body: (given: Case) => Promise<void>,
  feasible = true,
): Promise<void> {
  const property = fc.asyncProperty(graphs, fc.nat(63), async (drawn, held) => {
    const given = caseOf(drawn, held);
    fc.pre(given.truth.feasible === feasible);
    await body(given);
  });
  const result = await fc.check(property, { numRuns: options.runs ?? 40, seed: options.seed ?? 0 });
  if (!result.failed) return;
  const cause = result.errorInstance;
  const graph = fc.stringify(result.counterexample?.[0]);
  throw new ConformanceError(`${title}: ${cause instanceof Error ? cause.message : cause}\non ${graph}`, { cause });
}

/** The checks that do not depend on what a backend computes. `run` asks a solver for its answer. */
export async function checkManners<Solver>(
  backend: Backend<Solver>,
  graphs: fc.Arbitrary<WeightedGraph>,
  options: SuiteOptions,
  run: (solver: Solver, request: SolveRequest) => unknown,
): Promise<void> {
  const few = { ...options, runs: Math.ceil((options.runs ?? 40) / 4) };
  await check("repeats for a seed and leaves its input alone", graphs, few, async ({ graph, weights }) => {
    const before = fc.stringify([graph, weights]);
    const answers = [];
    for (const _ of [1, 2])
      answers.push(fc.stringify(run(await backend.prepare(graph, weights), { ...options.request, seed: 7 })));
    demand(answers[0] === answers[1], "two runs with one seed differ");
    demand(before === fc.stringify([graph, weights]), "the graph or its weights were changed");
  });
  await check("stops for a signal", graphs, few, async ({ graph, weights }) => {
    const solver = await backend.prepare(graph, weights);
    await unless(TooLargeError, async () =>
      run(solver, { budget: Number.MAX_SAFE_INTEGER, signal: { aborted: true } }),
    );
  });
}

/** The result of `attempt`, or `undefined` if it throws the kind of error allowed. */
export async function unless<T>(
  allowed: typeof InfeasibleError | typeof TooLargeError,
  attempt: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof allowed) return undefined;
    throw error;
  }
}

export function demandInRange(graph: FactorGraph, assignment: Int32Array): void {
  const valid =
    assignment.length === graph.variableCount &&
    assignment.every((value, v) => value >= 0 && value < valueCount(graph, v));
  demand(valid, `[${assignment}] is not an assignment`);
}
