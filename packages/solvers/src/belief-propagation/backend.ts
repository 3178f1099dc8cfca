// Loopy belief propagation (Pearl; Murphy, Weiss and Jordan). Gates are updated one at a time, in alternate directions,
// so a chain settles in two sweeps. Damping starts once the messages stop settling by themselves.

import {
  condition,
  type FactorGraph,
  type MarginalBackend,
  type MarginalRequest,
  type Marginals,
  type Weights,
} from "@markov-logic/graph";
import { edgesOf } from "./edges.js";
import { Messages } from "./messages.js";

const DEFAULT_SWEEPS = 1000;
/** Messages that move less than this have converged. */
const SETTLED = 1e-7;
/** Sweeps without a new least residual after which the rate of update is halved. */
const PATIENCE = 10;
const SLOWEST_RATE = 1 / 8;
/** Hard cycles can drive messages towards certainty for ever; beliefs that stand still this long have converged too. */
const STILL_SWEEPS = 40;

function propagate(
  graph: FactorGraph,
  weights: Weights,
  request: MarginalRequest,
): Marginals & { features: Float64Array } {
  const { budget = DEFAULT_SWEEPS, signal, onProgress } = request;
  const { gateCount } = graph;
  const state = new Messages(graph, weights, edgesOf(graph));
  let converged = gateCount === 0;
  let rate = 1;
  let least = Infinity;
  let stalled = 0;
  let earlier = state.marginals();
  for (let sweep = 1; sweep <= budget && !converged && !signal?.aborted; sweep++) {
    let residual = 0;
    for (let i = 0; i < gateCount; i++)
      residual = Math.max(residual, state.update(sweep % 2 ? gateCount - 1 - i : i, rate));
    converged = residual < SETTLED;
    stalled = residual < 0.99 * least ? 0 : stalled + 1;
    least = Math.min(least, residual);
    if (stalled === PATIENCE) [rate, stalled, least] = [Math.max(rate / 2, SLOWEST_RATE), 0, Infinity];
    // Beliefs are compared an odd number of sweeps apart, so that a swing with the direction is not taken for rest.
    if (sweep % (STILL_SWEEPS + 1) === 0) {
      const now = state.marginals();
      converged ||= now.every((p, slot) => Math.abs(p - earlier[slot]) < SETTLED);
      earlier = now;
    }
    onProgress?.({
      phase: "belief propagation",
      done: sweep,
      detail: `residual ${residual.toPrecision(2)}`,
      value: residual,
    });
  }
  return { slots: state.marginals(), features: state.featureOdds.map((odds) => 1 / (1 + Math.exp(-odds))), converged };
}

/** A variable with one value has no log-odds, and must be conditioned away. */
function hasConstant({ slotStart }: FactorGraph): boolean {
  return slotStart.some((start, v) => slotStart[v + 1] === start + 1);
}

/** Marginals by belief propagation: exact on trees, and elsewhere an approximation with no error bar. The budget is in sweeps. */
export const beliefPropagation: MarginalBackend = {
  name: "bp",
  capabilities: { newWeights: true, clamping: true, expectations: true },
  async prepare(graph, prepared) {
    return {
      marginals(request = {}) {
        const { weights = prepared, clamp, expectations } = request;
        if (!clamp && !graph.hard.includes(1) && !hasConstant(graph)) return propagate(graph, weights, request);
        const rest = condition(graph, weights, clamp);
        const { slots, features, converged } = propagate(rest.graph, rest.weights, request);
        return {
          slots: rest.slotMarginals(slots),
          features: expectations ? rest.featureMarginals(slots, features) : undefined,
          converged,
        };
      },
    };
  },
};
