// The way back from a collapsed graph: the downward pass of a bucket tree, fed with sampled marginals at its roots.
//
// Invariant: the result is linear in what was sampled, so it is unbiased, and batches give its standard error.

import { type FactorGraph, valueCount } from "@markov-logic/graph";
import type { Readout } from "../driver/chains.js";
import { projection, tableSize } from "./tables.js";

/** A variable that was summed out, first in `scope`, with its distribution given the rest of `scope`. */
export interface Bucket {
  readonly scope: readonly number[];
  readonly conditional: Float64Array;
}

export interface Recovery {
  /** The sets of the core's variables whose joint values the sampler must count. */
  readonly joints: number[][];
  /** Gives the marginal of every slot of the graph before collapsing. */
  readonly readout: Readout;
}

/** `kept` gives each variable's number in `core`, or -1. */
export function recovery(
  graph: FactorGraph,
  buckets: readonly Bucket[],
  core: FactorGraph,
  kept: Int32Array,
): Recovery {
  // All probabilities lie in one array: the graph's slots, then tables. Each step adds a multiple of one to another.
  const sources: number[] = [];
  const targets: number[] = [];
  const factors: number[] = [];
  const step = (source: number, target: number, factor: number): void => {
    sources.push(source);
    targets.push(target);
    factors.push(factor);
  };
  let end = graph.slotVariable.length;
  const allocate = (size: number): number => {
    end += size;
    return end - size;
  };
  const one = allocate(1);
  const joints: number[][] = [];
  /** Beside `joints`: where each is put. */
  const counted: number[] = [];
  const jointPlaces = new Map<string, number>();
  const order = new Int32Array(graph.variableCount).fill(buckets.length);
  const givenPlaces = new Int32Array(buckets.length);

  /** Where the joint distribution of a bucket's neighbours will be. */
  const placeOf = (around: readonly number[]): number => {
    if (around.length <= 1) return around.length === 0 ? one : graph.slotStart[around[0]];
    const parent = Math.min(...around.map((variable) => order[variable]));
    const key = around.join();
    let place = jointPlaces.get(key);
    if (place !== undefined) return place;
    place = allocate(tableSize(graph, around));
    jointPlaces.set(key, place);
    if (parent === buckets.length) {
      joints.push(around.map((variable) => kept[variable]));
      counted.push(place);
      return place;
    }
    // The first of them to be summed out had all the others as neighbours.
    const { scope, conditional } = buckets[parent];
    const size = valueCount(graph, scope[0]);
    const entries = projection(graph, scope, around);
    for (let entry = 0; entry < entries.length; entry++) {
      step(givenPlaces[parent] + Math.floor(entry / size), place + entries[entry], conditional[entry]);
    }
    return place;
  };
  for (let index = buckets.length - 1; index >= 0; index--) {
    const { scope, conditional } = buckets[index];
    const size = valueCount(graph, scope[0]);
    givenPlaces[index] = placeOf(scope.slice(1));
    order[scope[0]] = index;
    for (let entry = 0; entry < conditional.length; entry++) {
      step(
        givenPlaces[index] + Math.floor(entry / size),
        graph.slotStart[scope[0]] + (entry % size),
        conditional[entry],
      );
    }
  }

  const coreSlots = Int32Array.from(graph.slotVariable.keys()).filter((slot) => kept[graph.slotVariable[slot]] >= 0);
  const jointSlots = joints.map((scope) =>
    scope.map((variable) => projection(core, scope, [variable]).map((value) => core.slotStart[variable] + value)),
  );
  const all = new Float64Array(end);
  const excess = new Float64Array(coreSlots.length);
  const readout: Readout = (slots, tally, typical) => {
    all.fill(0);
    all[one] = 1;
    for (let slot = 0; slot < coreSlots.length; slot++) all[coreSlots[slot]] = slots[slot];
    for (let joint = 0, from = 0; joint < joints.length; joint++) {
      const size = jointSlots[joint][0].length;
      for (let entry = 0; entry < size; entry++) all[counted[joint] + entry] = tally.joints[from++] / tally.steps;
      matchMargins(all, counted[joint], jointSlots[joint], slots, typical, excess);
    }
    for (let at = 0; at < sources.length; at++) all[targets[at]] += factors[at] * all[sources[at]];
    return all.slice(0, graph.slotVariable.length);
  };
  return { joints, readout };
}

/**
 * Counted joint values are noisier than the estimates of single slots. This moves the table at `place` so that its
 * margins are those estimates, spreading each difference as if the other variables were independent and typical.
 */
function matchMargins(
  all: Float64Array,
  place: number,
  axes: readonly (readonly number[])[],
  slots: Float64Array,
  typical: Float64Array,
  excess: Float64Array,
): void {
  const size = axes[0].length;
  for (const axis of axes) {
    for (let entry = 0; entry < size; entry++) excess[axis[entry]] = -slots[axis[entry]];
    for (let entry = 0; entry < size; entry++) excess[axis[entry]] += all[place + entry];
  }
  for (let entry = 0; entry < size; entry++) {
    for (let moved = 0; moved < axes.length; moved++) {
      let share = 1;
      for (let at = 0; at < axes.length; at++) share *= (at === moved ? excess : typical)[axes[at][entry]];
      all[place + entry] -= share;
    }
  }
}
