// Standard errors by batch means, and Gelman and Rubin's comparison of chains. A run keeps a few batches for each
// chain, merging neighbours as it grows, so that batches stay long and memory stays flat.

/** The mean of every quantity over some steps of one chain. */
export interface Batch {
  readonly steps: number;
  readonly means: Float64Array;
}

export interface Summary {
  /** Over all chains. */
  readonly steps: number;
  readonly means: Float64Array;
  readonly errors: Float64Array;
  /** The variance of the chains' means. */
  readonly between: Float64Array;
  /** The largest error among quantities on which the chains differ by more than their own noise explains. */
  readonly disagreement: number;
}

const MAX_BATCHES = 6;
/** An F ratio that chains in agreement pass about once in a million, with 8 chains of 4 batches. */
const SIGNIFICANT = 13;

/** Adds batches to a chain's list, dropping the oldest while it is a small part and merging the shortest neighbours. */
export function extend(batches: Batch[], more: readonly Batch[]): void {
  batches.push(...more);
  while (batches.length > MAX_BATCHES) {
    if (16 * batches[0].steps <= batches.reduce((sum, { steps }) => sum + steps, 0)) {
      batches.shift();
      continue;
    }
    const lengths = batches.slice(1).map(({ steps }, at) => steps + batches[at].steps);
    const shortest = lengths.indexOf(Math.min(...lengths));
    batches.splice(shortest, 2, pool(batches.slice(shortest, shortest + 2)));
  }
}

/** The batches as one. */
export function pool(batches: readonly Batch[]): Batch {
  const steps = batches.reduce((sum, batch) => sum + batch.steps, 0);
  const means = new Float64Array(batches[0].means.length);
  for (const batch of batches) {
    const share = batch.steps / steps;
    for (let at = 0; at < means.length; at++) means[at] += share * batch.means[at];
  }
  return { steps, means };
}

function addSquares(sums: Float64Array, batch: Batch, centre: Batch): void {
  for (let at = 0; at < sums.length; at++) {
    const deviation = batch.means[at] - centre.means[at];
    sums[at] += batch.steps * deviation * deviation;
  }
}

/** Estimates every quantity from two or more chains. */
export function summarise(chains: readonly (readonly Batch[])[]): Summary {
  const pooled = chains.map(pool);
  const all = pool(pooled);
  const { steps, means } = all;
  const within = new Float64Array(means.length);
  const between = new Float64Array(means.length);
  let withinFreedom = 0;
  chains.forEach((batches, chain) => {
    for (const batch of batches) addSquares(within, batch, pooled[chain]);
    addSquares(between, pooled[chain], all);
    withinFreedom += batches.length - 1;
  });
  const betweenFreedom = chains.length - 1;
  const errors = new Float64Array(means.length);
  let disagreement = 0;
  for (let at = 0; at < means.length; at++) {
    const across = between[at] / betweenFreedom;
    // Batches that are short beside the chain's memory understate the variance; whole chains do so less.
    let variance = Math.max((within[at] + between[at]) / (withinFreedom + betweenFreedom), across / 3) / steps;
    between[at] = (across * chains.length) / steps;
    if (withinFreedom === 0 || across > (SIGNIFICANT * within[at]) / withinFreedom) {
      // Averaging chains that have not met gains nothing: the truth may lie with any one of them.
      variance = between[at];
      disagreement = Math.max(disagreement, Math.sqrt(variance));
    }
    errors[at] = Math.sqrt(variance);
  }
  return { steps, means, errors, between, disagreement };
}

/** As `summarise`. An event that was never seen may still have a probability of about one in the length of the run. */
export function summariseProbabilities(chains: readonly (readonly Batch[])[]): Summary {
  const summary = summarise(chains);
  const { errors, steps } = summary;
  for (let at = 0; at < errors.length; at++) errors[at] = Math.min(0.5, Math.sqrt(errors[at] ** 2 + 1 / steps ** 2));
  return summary;
}

/** The ratio of the spread of all draws to that within a chain, from the variance of all and of the chains' means. */
export function rHat(total: number, between: number): number {
  return between <= 1e-24 || total === 0 ? 1 : Math.sqrt(total / Math.max(0, total - between));
}

/** R-hat and the effective sample size of each probability, taken as the mean of a 0/1 quantity. */
export function diagnose({ means, errors, between }: Summary): { rHat: Float64Array; effectiveSamples: Float64Array } {
  const variances = means.map((mean) => Math.max(0, mean * (1 - mean)));
  return {
    rHat: variances.map((total, at) => rHat(total, between[at])),
    effectiveSamples: variances.map((total, at) => total / errors[at] ** 2),
  };
}
