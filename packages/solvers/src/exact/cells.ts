// Index arithmetic for clique tables, which are laid out with their first variable changing fastest.

import { type FactorGraph, gateHolds, type Scopes, valueCount, withRoom } from "@markov-logic/graph";

/** A set of cells: every sum of one offset from each of some lists. */
export class Offsets {
  items = new Int32Array(16);
  count = 1;

  /** Leaves the one offset 0. */
  reset(): void {
    this.items[0] = 0;
    this.count = 1;
  }

  /** Adds a variable that changes more slowly than those before, with `stride` between its values. */
  extend(size: number, stride: number): void {
    const { count } = this;
    if (count * size > this.items.length) this.items = withRoom(this.items, count * size);
    const { items } = this;
    for (let i = count; i < count * size; i++) items[i] = items[i - count] + stride;
    this.count = count * size;
  }
}

/** Finds the cells of a feature's scope in which it is false. For a clause that takes time for those cells only. */
export class FalseCells extends Offsets {
  private readonly graph: FactorGraph;
  private readonly scopes: Scopes;
  private readonly state: Int32Array;

  constructor(graph: FactorGraph, scopes: Scopes) {
    super();
    this.graph = graph;
    this.scopes = scopes;
    this.state = new Int32Array(graph.variableCount);
  }

  find(feature: number, strides: Int32Array): void {
    const { inputStart, inputs, atLeast, atMost } = this.graph;
    const size = inputStart[feature + 1] - inputStart[feature];
    let plain =
      atLeast[feature] === 1 &&
      atMost[feature] >= size &&
      size === this.scopes.start[feature + 1] - this.scopes.start[feature];
    for (let i = inputStart[feature]; plain && i < inputStart[feature + 1]; i++) plain = inputs[i] >= 0;
    if (plain) this.ofClause(feature, strides);
    else this.byTrial(feature, strides);
  }

  private ofClause(feature: number, strides: Int32Array): void {
    const { inputStart, inputs, slotStart, slotVariable } = this.graph;
    this.reset();
    for (let i = inputStart[feature]; i < inputStart[feature + 1]; i++) {
      const variable = slotVariable[inputs[i] >> 1];
      const value = (inputs[i] >> 1) - slotStart[variable];
      const stride = strides[variable];
      const before = this.count;
      if (inputs[i] & 1) {
        for (let j = 0; j < before; j++) this.items[j] += value * stride;
      } else {
        // Every value but the one named: the later ones move up by one.
        this.extend(valueCount(this.graph, variable) - 1, stride);
        for (let j = value * before; j < this.count; j++) this.items[j] += stride;
      }
    }
  }

  private byTrial(feature: number, strides: Int32Array): void {
    const { graph, state } = this;
    const { start, variables } = this.scopes;
    this.count = 0;
    for (let offset = 0, at = start[feature]; at < start[feature + 1]; ) {
      if (!gateHolds(graph, feature, state)) {
        this.items = withRoom(this.items, this.count + 1);
        this.items[this.count++] = offset;
      }
      for (at = start[feature]; at < start[feature + 1]; at++) {
        const variable = variables[at];
        offset += strides[variable];
        if (++state[variable] < valueCount(graph, variable)) break;
        offset -= state[variable] * strides[variable];
        state[variable] = 0;
      }
    }
  }
}
