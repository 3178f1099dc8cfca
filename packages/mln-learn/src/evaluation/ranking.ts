// Precision-recall and ROC curves. Atoms of equal probability are one block, so no score depends on their order.

/** The decisions made by calling true everything at or above `threshold`. */
export interface CurvePoint {
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
  readonly falsePositiveRate: number;
}

/** How well probabilities rank true atoms above false ones. */
export interface Ranking {
  /** Average precision. NaN with no true atoms. */
  readonly aucPr: number;
  /** The chance that a true atom outranks a false one, a tie counting half. NaN unless there are both. */
  readonly aucRoc: number;
  /** By falling threshold, thinned for drawing. The areas use every point. */
  readonly curve: readonly CurvePoint[];
}

/** A point is kept once recall and false positive rate have together moved this far. */
const CURVE_RESOLUTION = 1 / 250;

/** Walks the probabilities of the true and of the false atoms, each sorted ascending, from the top down. */
export function rank(positives: Float64Array, negatives: Float64Array): Ranking {
  const curve: CurvePoint[] = [];
  let precisionSum = 0;
  let orderedPairs = 0;
  let travelled = -Infinity;
  let p = positives.length;
  let n = negatives.length;
  while (p > 0 || n > 0) {
    const threshold = Math.max(p > 0 ? positives[p - 1] : -Infinity, n > 0 ? negatives[n - 1] : -Infinity);
    let tiedPositives = 0;
    let tiedNegatives = 0;
    for (; p > 0 && positives[p - 1] === threshold; p--) tiedPositives++;
    for (; n > 0 && negatives[n - 1] === threshold; n--) tiedNegatives++;
    const truePositives = positives.length - p;
    const falsePositives = negatives.length - n;
    const precision = truePositives / (truePositives + falsePositives);
    precisionSum += tiedPositives * precision;
    orderedPairs += tiedPositives * (n + tiedNegatives / 2);

    const recall = truePositives / (positives.length || 1);
    const falsePositiveRate = falsePositives / (negatives.length || 1);
    if (recall + falsePositiveRate - travelled >= CURVE_RESOLUTION || p + n === 0) {
      travelled = recall + falsePositiveRate;
      curve.push({ threshold, precision, recall, falsePositiveRate });
    }
  }
  return {
    aucPr: precisionSum / positives.length,
    aucRoc: orderedPairs / (positives.length * negatives.length),
    curve,
  };
}
