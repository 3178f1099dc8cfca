// Sum-product on a forest of Boolean variables. The general solver plans each component anew at every call, which takes
// most of its time on stars of thousands of leaves; a learner asks about one graph dozens of times, so this plans once.

import { type Assignment, type FactorGraph, featureScopes, gateHolds, type Weights } from "@markov-logic/graph";
import type { Expectations } from "./exact-likelihood.js";

/** Variable `v` has four cells, from `4 * v`: its parent false and itself false, then true; then its parent true. */
export class PlannedForest {
  /** Parents come before their children. */
  private readonly order: Int32Array;
  /** A root's parent is one past the last variable, and is always false. */
  private readonly parent: Int32Array;
  /** The variable in whose cells each feature lies, and a bit for each of those in which it holds. */
  private readonly owner: Int32Array;
  private readonly holds: Uint8Array;
  private readonly cells: Float64Array;
  private readonly beliefs: Float64Array;

  /** The graph must be a forest. Returns nothing if it has hard features or categorical variables. */
  static of(graph: FactorGraph): PlannedForest | undefined {
    const suits = !graph.hard.includes(1) && graph.slotStart.every((first, variable) => first === 2 * variable);
    return suits ? new PlannedForest(graph) : undefined;
  }

  private constructor(graph: FactorGraph) {
    const { variableCount, featureCount } = graph;
    const { start, variables } = featureScopes(graph);
    const ends = new Int32Array(2 * featureCount);
    for (let end = 0; end < ends.length; end++)
      ends[end] = variables[end & 1 ? start[(end >> 1) + 1] - 1 : start[end >> 1]];
    [this.order, this.parent] = breadthFirst(variableCount, ends);
    this.owner = new Int32Array(featureCount);
    this.holds = new Uint8Array(featureCount);
    const state = new Int32Array(variableCount + 1);
    for (let feature = 0; feature < featureCount; feature++) {
      const child = ends[2 * feature + Number(this.parent[ends[2 * feature + 1]] === ends[2 * feature])];
      this.owner[feature] = child;
      for (let cell = 0; cell < 4; cell++) {
        state[this.parent[child]] = cell >> 1;
        state[child] = cell & 1;
        if (gateHolds(graph, feature, state)) this.holds[feature] |= 1 << cell;
      }
    }
    this.cells = new Float64Array(4 * variableCount);
    this.beliefs = new Float64Array(2 * variableCount + 2);
  }

  /** `clamp` has the value to hold each variable at, or -1. */
  expectations(weights: Weights, clamp?: Assignment): Expectations {
    this.load(weights, clamp);
    const logPartition = weights.offset + this.collect();
    const slots = this.distribute();
    return { slots, features: this.featureMeans(), logPartition };
  }

  private load({ slots, features }: Weights, clamp?: Assignment): void {
    const { cells, beliefs, owner, holds } = this;
    beliefs.fill(0).set(slots);
    for (let v = 0; clamp && v < clamp.length; v++) if (clamp[v] >= 0) beliefs[2 * v + 1 - clamp[v]] = -Infinity;
    cells.fill(0);
    for (let feature = 0; feature < owner.length; feature++) {
      for (let cell = 0; cell < 4; cell++)
        cells[4 * owner[feature] + cell] += features[feature] * ((holds[feature] >> cell) & 1);
    }
  }

  /** Sums out from the leaves, and leaves in the cells each variable's distribution given its parent. */
  private collect(): number {
    const { cells, beliefs, order, parent } = this;
    for (let i = order.length - 1; i >= 0; i--) {
      const v = order[i];
      for (let given = 0; given < (parent[v] < order.length ? 2 : 1); given++) {
        const at = 4 * v + 2 * given;
        const off = beliefs[2 * v] + cells[at];
        const on = beliefs[2 * v + 1] + cells[at + 1];
        const odds = Math.exp(-Math.abs(on - off));
        beliefs[2 * parent[v] + given] += Math.max(off, on) + Math.log(1 + odds);
        cells[at + 1] = (on > off ? 1 : odds) / (1 + odds);
        cells[at] = 1 - cells[at + 1];
      }
    }
    return beliefs[2 * order.length];
  }

  /** Turns the cells into joint probabilities, and returns those of the slots. */
  private distribute(): Float64Array {
    const { cells, order, parent } = this;
    const slots = new Float64Array(2 * order.length + 2);
    slots[2 * order.length] = 1;
    for (let i = 0; i < order.length; i++) {
      const v = order[i];
      for (let cell = 0; cell < 4; cell++) {
        cells[4 * v + cell] *= slots[2 * parent[v] + (cell >> 1)];
        slots[2 * v + (cell & 1)] += cells[4 * v + cell];
      }
    }
    return slots.subarray(0, -2);
  }

  private featureMeans(): Float64Array {
    const { cells, owner, holds } = this;
    const means = new Float64Array(owner.length);
    for (let feature = 0; feature < owner.length; feature++) {
      for (let cell = 0; cell < 4; cell++)
        means[feature] += cells[4 * owner[feature] + cell] * ((holds[feature] >> cell) & 1);
    }
    return means;
  }
}

/** Items `2 * e` and `2 * e + 1` of `ends` are the vertices of edge `e`. */
function breadthFirst(count: number, ends: Int32Array): [order: Int32Array, parent: Int32Array] {
  const last = new Int32Array(count).fill(-1);
  const previous = new Int32Array(ends.length);
  for (let end = 0; end < ends.length; end++) {
    previous[end] = last[ends[end]];
    last[ends[end]] = end;
  }
  const order = new Int32Array(count);
  const parent = new Int32Array(count).fill(-1);
  for (let root = 0, done = 0, found = 0; root < count; root++) {
    if (parent[root] >= 0) continue;
    parent[root] = count;
    order[found++] = root;
    for (; done < found; done++) {
      for (let end = last[order[done]]; end >= 0; end = previous[end]) {
        const neighbour = ends[end ^ 1];
        if (parent[neighbour] >= 0) continue;
        parent[neighbour] = order[done];
        order[found++] = neighbour;
      }
    }
  }
  return [order, parent];
}
