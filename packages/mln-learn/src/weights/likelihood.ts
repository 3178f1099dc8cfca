// Conditional likelihood in batch: exact where every component allows, else by chains from a pseudo-likelihood start.

import { Random } from "@markov-logic/graph";
import type { Batch } from "./batch.js";
import type { Fit } from "./epochs.js";
import { fitStacked, fitToTrueNeighbours } from "./stacked.js";
import type { WeightPool } from "./weight-pool.js";

const JITTER = 0.3;
const MOST_RELAPSES = 5;

/** With `mayStack`, weights that cannot be sampled give way to the stacked learner's. */
export function fitLikelihood(batch: Batch, mayStack: boolean): Fit {
  const { options } = batch;
  // The values of a hidden predicate can be swapped, so its chains are expected to settle in different modes.
  if (batch.isExact || options.hidden?.length) return batch.maximise();

  const start = fitToTrueNeighbours(batch);
  if (mayStack && !batch.canSample()) return fitStacked(batch, start);
  const fit = batch.maximise(mayStack ? MOST_RELAPSES : undefined);
  if (options.signal?.aborted) return fit;
  if (mayStack) return fit.converged && batch.canSample() ? fit : fitStacked(batch, start);
  const note =
    'chains do not mix under these weights, so learning and inference are unreliable: try the method "stacked"';
  return batch.canSample() ? fit : { ...fit, converged: false, notes: [note] };
}

/** Weights of 0 are a saddle point where a predicate is hidden, since nothing tells its values apart. */
export function breakSymmetry(pool: WeightPool, seed = 0): void {
  const random = Random.seeded(seed);
  pool.forEach((first, end) => {
    for (let entry = first; entry < end; entry++) pool.weights[entry] ||= JITTER * random.normal();
  });
}
