// Whether atoms given probability p are true about p of the time.

/** The atoms whose probability lies in one tenth of the unit interval. */
export interface CalibrationBin {
  readonly count: number;
  readonly meanProbability: number;
  readonly frequency: number;
}

/** A reliability diagram and its two usual summaries. */
export interface Calibration {
  /** The bins that hold any atom, ascending. */
  readonly bins: readonly CalibrationBin[];
  /** The gap between probability and frequency, averaged over atoms. */
  readonly expectedError: number;
  /** The mean squared error of the probabilities. */
  readonly brier: number;
}

const BIN_COUNT = 10;

/** Bins the probabilities of the true and of the false atoms. */
export function calibrate(positives: Float64Array, negatives: Float64Array): Calibration {
  const tallies = Array.from({ length: BIN_COUNT }, () => ({ count: 0, predicted: 0, actual: 0 }));
  let squaredError = 0;
  [negatives, positives].forEach((probabilities, truth) => {
    for (const probability of probabilities) {
      const tally = tallies[Math.min(BIN_COUNT - 1, Math.floor(probability * BIN_COUNT))];
      tally.count++;
      tally.predicted += probability;
      tally.actual += truth;
      squaredError += (probability - truth) ** 2;
    }
  });
  const total = positives.length + negatives.length;
  return {
    bins: tallies
      .filter(({ count }) => count > 0)
      .map(({ count, predicted, actual }) => ({
        count,
        meanProbability: predicted / count,
        frequency: actual / count,
      })),
    expectedError: tallies.reduce((sum, { predicted, actual }) => sum + Math.abs(predicted - actual), 0) / total,
    brier: squaredError / total,
  };
}
