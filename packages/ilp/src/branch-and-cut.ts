// One run of HiGHS on a program. The relaxation goes first: on most ground networks it is integral already, and that
// is many times cheaper than setting up branch and cut.

import type { StopSignal } from "@markov-logic/graph";
import type { Highs, Model } from "highs";
import type { Literal, Program } from "./program.js";
import { RowPool } from "./row-generation.js";

export interface Effort {
  /** Simplex iterations, over the relaxation and every node. */
  readonly iterations: number;
  /** False to stop after the relaxation. */
  readonly branch: boolean;
  readonly signal?: StopSignal;
  /** A known solution: the literals of the variables' columns that are 1, and its objective. */
  readonly incumbent?: { readonly literals: readonly Literal[]; readonly objective: number };
  readonly onBounds?: (best: number, bound: number) => void;
}

export interface Outcome {
  /** The best integer solution, or else the relaxation's, where there is either. */
  readonly values?: Float64Array;
  /** No solution does better. It is `-Infinity` where there is none, and `Infinity` where nothing is known. */
  readonly bound: number;
}

const INTEGRAL = 1e-7;
const POLL_COST = 20;
const MOST_ITERATIONS = 2 ** 31 - 1;

/** Solves the program as far as `effort` allows. */
export function branchAndCut(highs: Highs, program: Program, effort: Effort): Outcome {
  const scale = costScale(program);
  const objective = (scaled: number): number => scaled / scale + program.offset;
  const { modelStatus, callbackType, solutionStatus } = highs.constants;
  const model = createModel(highs, program, scale);
  try {
    // Presolve never asks whether to stop, but it does watch its own clock.
    const deadline = effort.signal?.deadline;
    if (deadline !== undefined) model.options.set("time_limit", Math.max(1e-3, (deadline - performance.now()) / 1000));
    const rows = new RowPool(model, program);
    let left = effort.iterations;
    let bound = Infinity;
    let values: Float64Array;
    do {
      model.options.set("simplex_iteration_limit", Math.min(Math.ceil(left), MOST_ITERATIONS));
      const relaxed = model.run({
        [callbackType.simplexInterrupt](event) {
          if (effort.signal?.aborted) event.interrupt();
        },
      }).modelStatus;
      if (isInfeasible(highs, relaxed)) return { bound: -Infinity };
      if (relaxed !== modelStatus.optimal) return { bound };
      values = model.getSolution().colValue;
      bound = objective(model.getObjectiveValue());
      left -= Number(model.info.get("simplex_iteration_count"));
      if (left <= 0 || (effort.incumbent && closes(effort.incumbent.objective, bound))) return { values, bound };
    } while (rows.addViolated(values));
    if (!effort.branch || values.every((value) => Math.abs(value - Math.round(value)) < INTEGRAL))
      return { values, bound };

    rows.release(() => true);
    demandIntegers(model, values.length, effort);
    // HiGHS does not count the work of separating cuts, so each time that it asks whether to stop is charged too.
    let polls = 0;
    const status = model.run({
      [callbackType.mipInterrupt](event) {
        const { mip_total_lp_iterations: spent = 0n, mip_primal_bound: best, mip_dual_bound: dual } = event.data;
        effort.onBounds?.(objective(best ?? -Infinity), Math.min(bound, objective(dual ?? Infinity)));
        if (effort.signal?.aborted || Number(spent) + POLL_COST * ++polls > left) event.interrupt();
      },
    }).modelStatus;
    if (isInfeasible(highs, status)) return { bound: -Infinity };
    const found = model.info.get("primal_solution_status") === solutionStatus.feasible;
    const dual = objective(Number(model.info.get("mip_dual_bound")));
    const trusted = status === modelStatus.optimal || status === modelStatus.interrupted;
    return { values: found ? model.getSolution().colValue : values, bound: trusted && dual < bound ? dual : bound };
  } finally {
    model.dispose();
  }
}

/** Whether a score meets a bound, to within the solver's rounding. */
export function closes(score: number, bound: number): boolean {
  return bound - score <= 1e-7 + 1e-14 * Math.abs(score);
}

/**
 * HiGHS's tolerances are absolute, so small costs are raised well above them, as far as the largest allows. A power of
 * two loses nothing.
 */
function costScale({ cost }: Program): number {
  const sizes = Float64Array.from(cost.filter(Boolean), Math.abs).sort();
  if (sizes.length === 0) return 1;
  const scale = Math.min(
    Math.max(1 / sizes[sizes.length >> 3], 1024 / sizes[sizes.length - 1]),
    2 ** 30 / sizes[sizes.length - 1],
  );
  return 2 ** Math.min(60, Math.round(Math.log2(scale)));
}

function isInfeasible({ constants: { modelStatus } }: Highs, status: number): boolean {
  return status === modelStatus.infeasible || status === modelStatus.unboundedOrInfeasible;
}

/** A model with the program's columns and no rows. */
function createModel(highs: Highs, program: Program, scale: number): Model {
  const model = highs.createModel();
  model.options.set("output_flag", false);
  model.changeObjectiveSense(highs.constants.objectiveSense.maximize);
  model.addVars(program.columnLower, program.columnUpper);
  const costs = program.cost.map((cost) => cost * scale);
  model.changeColsCost({ kind: "range", from: 0, to: costs.length - 1 }, costs);
  return model;
}

function demandIntegers(model: Model, columns: number, { incumbent }: Effort): void {
  model.clearSolver();
  model.changeColsIntegrality({ kind: "range", from: 0, to: columns - 1 }, new Int32Array(columns).fill(1));
  model.options.set({
    simplex_iteration_limit: MOST_ITERATIONS,
    mip_rel_gap: 0,
    mip_abs_gap: 1e-8,
    mip_heuristic_run_feasibility_jump: false,
  });
  if (incumbent === undefined || incumbent.literals.length === 0) return;
  const values = new Map(incumbent.literals.map((literal) => [literal >> 1, 1 - (literal & 1)]));
  model.setSolution({ indices: [...values.keys()], values: [...values.values()] });
}
