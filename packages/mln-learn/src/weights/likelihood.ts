// Conditional likelihood in batch.

import { ExactSolver } from "@markov-logic/solvers";
import { fitExactly } from "./batch-likelihood.js";
import type { Fit } from "./epochs.js";
import type { LearnOptions } from "./options.js";
import { type Prior, penaltyOf } from "./prior.js";
import type { Example } from "./training-set.js";
import type { WeightPool } from "./weight-pool.js";

/** Leaves the optimum in the pool, which must be dense. */
export function fitLikelihood(
  pool: WeightPool,
  examples: readonly Example[],
  prior: Prior,
  options: LearnOptions,
): Fit {
  const { iterations: maxIterations, signal, onProgress } = options;
  return fitExactly(new ExactSolver(), pool, examples, {
    ...penaltyOf(prior, pool),
    maxIterations,
    signal,
    onProgress,
  });
}
