// The Hessian of the log-likelihood is the covariance of the counts (Lowd and Domingos 2007). A few hundred samples see
// how variables move together but miss rare events and most directions of a long vector, so their covariance is blended
// with the one that independent variables of the same marginals would have.

import { dot } from "../optimize/lbfgs.js";
import type { Estimate, IndexedExample } from "./sampled-worlds.js";
import { addTarget, weightOf } from "./term-index.js";

const SAMPLED_SHARE = 0.7;
const INDEPENDENT_SHARE = 0.3;
/** A share of the sampled variance is added to the diagonal, to cover directions that neither part sees. */
const RIDGE = 0.01;
/** A variable this near to certain adds nothing worth its cost. */
const CERTAIN = 1 - 1e-5;

/** For each weight, what a unit of it typically adds to a ground feature that it is part of. */
export function typicalCoefficients(worlds: readonly IndexedExample[], size: number): Float64Array {
  const [squares, sizes] = [new Float64Array(size), new Float64Array(size)];
  for (const { index } of worlds) {
    for (let at = 0; at < index.entry.length; at++) {
      squares[index.entry[at]] += index.coefficient[at] ** 2;
      sizes[index.entry[at]] += Math.abs(index.coefficient[at]);
    }
  }
  return squares.map((sum, i) => sum / (sizes[i] || 1));
}

/** A positive semi-definite estimate of the Hessian, as an operator. */
export class Curvature {
  readonly diagonal: Float64Array;
  private readonly ridge: Float64Array;
  /** The variables of each world that are not certain. */
  private readonly uncertain: number[][];
  private readonly scores: number[] = [];

  constructor(
    private readonly worlds: readonly IndexedExample[],
    private readonly estimate: Estimate,
    typical: Float64Array,
  ) {
    const { deviations, gradient, marginals } = estimate;
    const variance = new Float64Array(gradient.length);
    for (const row of deviations) for (let i = 0; i < row.length; i++) variance[i] += row[i] ** 2 / deviations.length;
    this.diagonal = variance.map((value) => SAMPLED_SHARE * value);
    this.uncertain = worlds.map((world, i) => this.addIndependentDiagonal(world, marginals[i]));
    // Where the samples hardly vary, the ridge holds the step of a ground feature's weight to about 1.
    this.ridge = variance.map((value, i) =>
      Math.max(RIDGE * value, Math.abs(gradient[i]) * typical[i] - this.diagonal[i]),
    );
    for (let i = 0; i < gradient.length; i++) this.diagonal[i] += this.ridge[i];
  }

  /** The Hessian times `step`. */
  times(step: Float64Array): Float64Array {
    const product = this.ridge.map((value, i) => value * step[i]);
    const { deviations } = this.estimate;
    for (const row of deviations) {
      const along = (SAMPLED_SHARE * dot(row, step)) / deviations.length;
      for (let i = 0; i < row.length; i++) product[i] += along * row[i];
    }
    for (let world = 0; world < this.worlds.length; world++) this.addIndependent(world, step, product);
    return product;
  }

  private addIndependent(world: number, step: Float64Array, product: Float64Array): void {
    const { example, index } = this.worlds[world];
    const { slotStart } = example.graph;
    const probability = this.estimate.marginals[world];
    const { scores } = this;
    for (const variable of this.uncertain[world]) {
      const first = slotStart[variable];
      const end = slotStart[variable + 1];
      let mean = 0;
      for (let slot = first; slot < end; slot++) {
        scores[slot - first] = weightOf(index, slot, step);
        mean += probability[slot] * scores[slot - first];
      }
      for (let slot = first; slot < end; slot++) {
        addTarget(index, slot, INDEPENDENT_SHARE * probability[slot] * (scores[slot - first] - mean), product);
      }
    }
  }

  /** Returns the variables that are not certain. */
  private addIndependentDiagonal({ example: { graph }, index }: IndexedExample, probability: Float64Array): number[] {
    const uncertain: number[] = [];
    for (let variable = 0; variable < graph.variableCount; variable++) {
      const first = graph.slotStart[variable];
      const end = graph.slotStart[variable + 1];
      let likeliest = 0;
      for (let slot = first; slot < end; slot++) likeliest = Math.max(likeliest, probability[slot]);
      if (likeliest > CERTAIN) continue;
      uncertain.push(variable);
      for (let slot = first; slot < end; slot++) {
        const variance = INDEPENDENT_SHARE * probability[slot] * (1 - probability[slot]);
        for (let at = index.start[slot]; at < index.start[slot + 1]; at++) {
          this.diagonal[index.entry[at]] += variance * index.coefficient[at] ** 2;
        }
      }
    }
    return uncertain;
  }
}
