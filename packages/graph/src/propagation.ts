// Unit propagation (Davis, Logemann and Loveland) over counting gates, with a trail for undoing. Each gate counts its
// inputs known to hold and to fail; a gate that is required and has no slack forces the rest.

import { type FactorGraph, innerGate, valueCount } from "./factor-graph.js";
import { type Occurrences, occurrences } from "./occurrences.js";

/** The kinds of trail entry, in its two lowest bits. */
const SLOT = 0;
const DECIDED = 1;
const REQUIRED = 2;

/** What the hard features and some assumed literals imply. Truth is 1, -1 for false, or 0 for unknown. */
export class Propagator {
  readonly slotTruth: Int8Array;
  readonly gateTruth: Int8Array;
  /** How many inputs of each gate are known to hold. */
  readonly holding: Int32Array;
  /** How many values each variable has left. */
  readonly remaining: Int32Array;
  /** False once a contradiction is found, until it is undone. */
  consistent = true;
  /** A point to which `undo` can return. */
  mark = 0;

  private readonly graph: FactorGraph;
  private readonly index: Occurrences;
  /** How many inputs of each gate are not known to fail. */
  private readonly possible: Int32Array;
  private readonly required: Int8Array;
  private readonly trail: Int32Array;
  /** Slots whose siblings must be looked at, and `~gate` for gates that may force their inputs. */
  private readonly pending: number[] = [];

  /** Propagates the hard features; see `consistent` for the outcome. */
  constructor(graph: FactorGraph) {
    const { variableCount, gateCount, slotStart, inputStart } = graph;
    this.graph = graph;
    this.index = occurrences(graph, "slot");
    this.slotTruth = new Int8Array(slotStart[variableCount]);
    this.gateTruth = new Int8Array(gateCount);
    this.required = new Int8Array(gateCount);
    this.holding = new Int32Array(gateCount);
    this.possible = this.holding.map((_, g) => inputStart[g + 1] - inputStart[g]);
    this.remaining = new Int32Array(variableCount).map((_, v) => valueCount(graph, v));
    this.trail = new Int32Array(this.slotTruth.length + 2 * gateCount);
    for (let g = gateCount - 1; g >= 0; g--) if (this.gateTruth[g] === 0) this.review(g);
    for (let v = 0; v < variableCount; v++) if (this.remaining[v] === 1) this.setSlot(slotStart[v], 1);
    for (let f = 0; f < graph.featureCount; f++) if (graph.hard[f]) this.require(f, 1);
    this.propagate();
  }

  /** Makes a literal hold, with all that follows, and says whether that is consistent. */
  assume(literal: number): boolean {
    this.setSlot(literal >> 1, literal & 1 ? -1 : 1);
    return this.propagate();
  }

  /** Returns to an earlier, consistent `mark`. */
  undo(mark: number): void {
    const { start, gate, literal, parent, negated } = this.index;
    const { holding, possible } = this;
    while (this.mark > mark) {
      const entry = this.trail[--this.mark];
      const item = entry >> 2;
      if ((entry & 3) === SLOT) {
        const truth = this.slotTruth[item] > 0 ? 1 : 0;
        for (let i = start[item], end = start[item + 1]; i < end; i++) {
          if (truth !== (literal[i] & 1)) holding[gate[i]]--;
          else possible[gate[i]]++;
        }
        if (!truth) this.remaining[this.graph.slotVariable[item]]++;
        this.slotTruth[item] = 0;
      } else if ((entry & 3) === DECIDED) {
        if (parent[item] >= 0) {
          if (this.gateTruth[item] > 0 !== (negated[item] === 1)) holding[parent[item]]--;
          else possible[parent[item]]++;
        }
        this.gateTruth[item] = 0;
      } else {
        this.required[item] = 0;
      }
    }
    this.consistent = true;
  }

  private propagate(): boolean {
    while (this.pending.length > 0) {
      const item = this.pending.pop() as number;
      if (!this.consistent) continue;
      if (item < 0) this.force(~item);
      else this.settleSiblings(item);
    }
    return this.consistent;
  }

  private setSlot(slot: number, truth: number): void {
    if (this.slotTruth[slot] !== 0) {
      if (this.slotTruth[slot] !== truth) this.consistent = false;
      return;
    }
    this.slotTruth[slot] = truth;
    this.trail[this.mark++] = 4 * slot + SLOT;
    const left = truth > 0 ? 1 : --this.remaining[this.graph.slotVariable[slot]];
    if (left === 0) this.consistent = false;
    if (left === 1) this.pending.push(slot);
    const { start, gate, literal } = this.index;
    const failingSign = truth > 0 ? 1 : 0;
    for (let i = start[slot], end = start[slot + 1]; i < end; i++)
      this.count(gate[i], (literal[i] & 1) !== failingSign);
  }

  /** A true slot makes its siblings false, and the last slot left is true. */
  private settleSiblings(slot: number): void {
    const { slotStart, slotVariable } = this.graph;
    const variable = slotVariable[slot];
    for (let other = slotStart[variable]; other < slotStart[variable + 1]; other++) {
      if (other === slot) continue;
      if (this.slotTruth[slot] > 0) this.setSlot(other, -1);
      else if (this.slotTruth[other] === 0) this.setSlot(other, 1);
    }
  }

  private count(gate: number, holds: boolean): void {
    if (holds) this.holding[gate]++;
    else this.possible[gate]--;
    if (this.gateTruth[gate] === 0) this.review(gate);
  }

  private review(gate: number): void {
    const least = this.holding[gate];
    const most = this.possible[gate];
    const low = this.graph.atLeast[gate];
    const high = this.graph.atMost[gate];
    if (least > high || most < low) this.decide(gate, -1);
    else if (least >= low && most <= high) this.decide(gate, 1);
    else if (this.required[gate] !== 0 && this.forcedTruth(gate) !== 0) this.pending.push(~gate);
  }

  private decide(gate: number, truth: number): void {
    this.gateTruth[gate] = truth;
    this.trail[this.mark++] = 4 * gate + DECIDED;
    if (this.required[gate] === -truth) this.consistent = false;
    const parent = this.index.parent[gate];
    if (parent >= 0) this.count(parent, truth > 0 !== (this.index.negated[gate] === 1));
  }

  private require(gate: number, truth: number): void {
    if (this.gateTruth[gate] === -truth || this.required[gate] === -truth) this.consistent = false;
    if (this.gateTruth[gate] !== 0 || this.required[gate] !== 0) return;
    this.required[gate] = truth;
    this.trail[this.mark++] = 4 * gate + REQUIRED;
    if (this.forcedTruth(gate) !== 0) this.pending.push(~gate);
  }

  /** The truth that a required, undecided gate forces on all its unknown inputs, or 0 while it has slack. */
  private forcedTruth(gate: number): number {
    const least = this.holding[gate];
    const most = this.possible[gate];
    const low = this.graph.atLeast[gate];
    const high = this.graph.atMost[gate];
    if (this.required[gate] > 0) {
      if (least === high) return -1;
      return most === low ? 1 : 0;
    }
    if (least >= low && most === high + 1) return 1;
    return most <= high && least === low - 1 ? -1 : 0;
  }

  private force(gate: number): void {
    if (this.gateTruth[gate] !== 0) return;
    const { inputStart, inputs } = this.graph;
    const truth = this.forcedTruth(gate);
    for (let i = inputStart[gate]; i < inputStart[gate + 1]; i++) {
      const input = inputs[i];
      if (input >= 0) {
        if (this.slotTruth[input >> 1] === 0) this.setSlot(input >> 1, input & 1 ? -truth : truth);
      } else if (this.gateTruth[innerGate(input)] === 0) {
        this.require(innerGate(input), ~input & 1 ? -truth : truth);
      }
    }
  }
}
