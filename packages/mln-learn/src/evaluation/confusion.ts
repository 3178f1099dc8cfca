// Scores of hard decisions.

/** Each is 0 where its denominator is. */
export interface PrecisionRecall {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

/** How often each actual label was given each predicted label. */
export interface ConfusionMatrix {
  /** Sorted. */
  readonly labels: readonly string[];
  /** `counts[actual][predicted]`, by position in `labels`. */
  readonly counts: readonly (readonly number[])[];
  readonly accuracy: number;
  readonly perLabel: readonly (PrecisionRecall & { readonly label: string; readonly support: number })[];
}

/** Precision, recall and F1 from the numbers of correct, predicted and actual positives. */
export function precisionRecall(correct: number, predicted: number, actual: number): PrecisionRecall {
  return {
    precision: predicted > 0 ? correct / predicted : 0,
    recall: actual > 0 ? correct / actual : 0,
    f1: correct > 0 ? (2 * correct) / (predicted + actual) : 0,
  };
}

/** Compares two lists of labels, item by item. */
export function confusionMatrix(actual: readonly string[], predicted: readonly string[]): ConfusionMatrix {
  if (actual.length !== predicted.length) {
    throw new RangeError(`there are ${actual.length} actual labels but ${predicted.length} predicted ones`);
  }
  const labels = [...new Set([...actual, ...predicted])].sort();
  const position = new Map(labels.map((label, i) => [label, i]));
  const counts = labels.map(() => labels.map(() => 0));
  for (let i = 0; i < actual.length; i++) {
    counts[position.get(actual[i]) as number][position.get(predicted[i]) as number]++;
  }
  let correct = 0;
  const perLabel = labels.map((label, i) => {
    const support = counts[i].reduce((sum, count) => sum + count, 0);
    const chosen = counts.reduce((sum, row) => sum + row[i], 0);
    correct += counts[i][i];
    return { label, support, ...precisionRecall(counts[i][i], chosen, support) };
  });
  return { labels, counts, accuracy: correct / actual.length, perLabel };
}
