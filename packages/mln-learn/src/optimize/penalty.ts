// The prior and the constraints on weights, as one penalty with a single kink, at zero.
//
// A sign constraint is an L1 penalty that is infinite on the forbidden side, so one rule serves both: the
// pseudo-gradient of Andrew and Gao (2007), which is zero exactly where no allowed move goes downhill.

/** One value for every weight, or one for each. */
export type PerWeight = number | ArrayLike<number>;

/** Adds `l2 / 2 * (w - mean)^2 + l1 * |w|` for each weight `w` that is not fixed. */
export interface Penalty {
  /** The precision of the Gaussian prior, 1 / variance. Default 0. */
  readonly l2?: PerWeight;
  /** The mean of the Gaussian prior. Default 0. */
  readonly mean?: PerWeight;
  /** Default 0. */
  readonly l1?: PerWeight;
  /** 1 keeps a weight at or above zero, -1 at or below, and 0 leaves it free. */
  readonly sign?: ArrayLike<number>;
  /** 1 keeps a weight at its starting value. */
  readonly fixed?: ArrayLike<number>;
}

function spread(value: PerWeight | undefined, size: number): Float64Array {
  return typeof value === "object" ? Float64Array.from(value) : new Float64Array(size).fill(value ?? 0);
}

/** A `Penalty` with its defaults filled in. */
export class PenaltyTerms {
  readonly l2: Float64Array;
  readonly mean: Float64Array;
  readonly l1: Float64Array;
  readonly sign: Float64Array;
  readonly fixed: Float64Array;

  constructor(penalty: Penalty, size: number) {
    this.l2 = spread(penalty.l2, size);
    this.mean = spread(penalty.mean, size);
    this.l1 = spread(penalty.l1, size);
    this.sign = spread(penalty.sign, size);
    this.fixed = spread(penalty.fixed, size);
  }

  /** Whether a step must stop at zero instead of crossing it. */
  kinked(index: number): boolean {
    return this.l1[index] > 0 || this.sign[index] !== 0;
  }

  /** The nearest point that keeps the signs. */
  feasible(weights: ArrayLike<number>): Float64Array {
    return Float64Array.from(weights, (weight, i) => (!this.fixed[i] && weight * this.sign[i] < 0 ? 0 : weight));
  }

  /** Returns the whole penalty, and adds the gradient of its smooth part to `gradient`. */
  apply(weights: Float64Array, gradient: Float64Array): number {
    let total = 0;
    for (let i = 0; i < weights.length; i++) {
      if (this.fixed[i]) {
        gradient[i] = 0;
        continue;
      }
      const distance = weights[i] - this.mean[i];
      total += 0.5 * this.l2[i] * distance * distance + this.l1[i] * Math.abs(weights[i]);
      gradient[i] += this.l2[i] * distance;
    }
    return total;
  }

  /** Writes the pseudo-gradient to `slope`, given the smooth `gradient`. */
  steepest(weights: Float64Array, gradient: Float64Array, slope: Float64Array): void {
    for (let i = 0; i < weights.length; i++) {
      const l1 = this.l1[i];
      if (this.fixed[i]) slope[i] = 0;
      else if (weights[i] !== 0) slope[i] = gradient[i] + (weights[i] > 0 ? l1 : -l1);
      else if (gradient[i] + l1 < 0 && this.sign[i] >= 0) slope[i] = gradient[i] + l1;
      else if (gradient[i] - l1 > 0 && this.sign[i] <= 0) slope[i] = gradient[i] - l1;
      else slope[i] = 0;
    }
  }
}
