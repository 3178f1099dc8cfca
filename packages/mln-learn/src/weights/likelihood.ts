// Conditional likelihood in batch: exact where every component allows, else by chains from a pseudo-likelihood start.

import { Random } from "@markov-logic/graph";
import type { Batch } from "./batch.js";
import type { Fit } from "./epochs.js";
import { meanFieldOf } from "./mean-field.js";
import { fitStacked } from "./stacked.js";
import type { Example } from "./training-set.js";
import type { WeightPool } from "./weight-pool.js";

const JITTER = 0.3;

/** With `mayStack`, weights under which chains do not mix give way to the stacked learner's. */
export function fitLikelihood(batch: Batch, mayStack: boolean): Fit {
  const { pool, examples, options } = batch;
  // The values of a hidden predicate can be swapped, so its chains are expected to settle in different modes.
  if (batch.isExact || options.hidden?.length) return batch.maximise();

  const { count } = pool.parameters;
  const neighboursAtTruth = examples.map((example) => meanFieldOf(example, count, truthSlots(example)));
  batch.regress(neighboursAtTruth, { tolerance: 1e-3, phase: "starting from pseudo-likelihood" });
  if (mayStack && !batch.mixes()) return fitStacked(batch);
  const fit = batch.maximise();
  if (batch.mixes()) return fit;
  if (mayStack) return fitStacked(batch);
  const note =
    'chains do not mix under these weights, so learning and inference are unreliable: try the method "stacked"';
  return { ...fit, converged: false, notes: [note] };
}

/** The truth as probabilities. An unknown variable is uniform. */
function truthSlots({ graph: { slotStart, slotVariable }, truth }: Example): Float64Array {
  return Float64Array.from(slotVariable, (variable, slot) =>
    truth[variable] < 0
      ? 1 / (slotStart[variable + 1] - slotStart[variable])
      : Number(slot === slotStart[variable] + truth[variable]),
  );
}

/** Weights of 0 are a saddle point where a predicate is hidden, since nothing tells its values apart. */
export function breakSymmetry(pool: WeightPool, seed = 0): void {
  const random = Random.seeded(seed);
  pool.forEach((first, end) => {
    for (let entry = first; entry < end; entry++) pool.weights[entry] ||= JITTER * random.normal();
  });
}
