// Moves a matching along an alternating path, like Syljuåsen and Sandvik's directed loops: a row gives up its column and
// draws another, whose owner must draw in turn, until one draws a column that is free.
//
// Rows draw by their own weights, less a price on each column that Sinkhorn's scaling sets so that every column is
// drawn equally often. The path then closes after about one draw for each row, however uneven the weights, and around a
// cycle the prices cancel, so with no other features it is always accepted.

import type { FactorGraph, Random } from "@markov-logic/graph";
import type { Matching } from "../reduce/matchings.js";
import type { Move, Walker } from "./walker.js";

const SCALING_ROUNDS = 200;
/** Every value keeps some chance, so that every path can be reversed. */
const FLOOR = 1e-100;
/** A path is abandoned after this many draws for each row. */
const PATIENCE = 16;
const MAX_TEMPERATURES = 128;

/** The chances of each slot at each temperature, shared by the copies in a ladder. */
const tables = new WeakMap<Matching, Map<number, Float64Array>>();

/** `pull` is each slot's own weight. */
export function alternatingPath(walker: Walker, matching: Matching, pull: Float64Array): Move {
  const { state } = walker;
  const { graph, current } = state;
  const { slotStart } = graph;
  const { rows, columnOf } = matching;
  const byTemperature = tables.get(matching) ?? new Map<number, Float64Array>();
  tables.set(matching, byTemperature);
  const owner = new Int32Array(matching.required.length);
  const held = new Int32Array(graph.variableCount);
  const coupled = graph.hard.includes(0);

  /** Fills `owner` and `held`, and says whether the state is a matching; in a hot copy it may not be. */
  const read = (): boolean => {
    owner.fill(-1);
    for (const row of rows) {
      held[row] = current[row];
      const column = columnOf[held[row]];
      if (column >= 0 && owner[column] >= 0) return false;
      if (column >= 0) owner[column] = row;
    }
    return true;
  };

  const followPath = (random: Random): boolean => {
    if (byTemperature.size > MAX_TEMPERATURES) byTemperature.clear();
    const chances = byTemperature.get(walker.beta) ?? scaledChances(graph, matching, pull, walker.beta);
    byTemperature.set(walker.beta, chances);
    let row = rows[random.below(rows.length)];
    if (columnOf[held[row]] >= 0) owner[columnOf[held[row]]] = -1;
    for (let draws = 0; row >= 0; draws++) {
      if (draws === PATIENCE * rows.length) return false;
      state.work += 15 + slotStart[row + 1] - slotStart[row];
      held[row] = random.weighted(chances, slotStart[row], slotStart[row + 1], 1);
      const column = columnOf[held[row]];
      if (column < 0) break;
      const ejected = owner[column];
      owner[column] = row;
      row = ejected;
    }
    let hastings = 0;
    walker.begin();
    for (const each of rows) {
      if (held[each] === current[each]) continue;
      hastings += Math.log(chances[current[each]] / chances[held[each]]);
      walker.propose(held[each]);
    }
    return walker.settle(hastings, random);
  };

  /** The row's only slot in a column, or -1. */
  const slotIn = (row: number, column: number): number => {
    const own = columnOf.subarray(slotStart[row], slotStart[row + 1]);
    const value = own.indexOf(column);
    return value >= 0 && value === own.lastIndexOf(column) ? slotStart[row] + value : -1;
  };

  /** Where soft features tie rows together, long paths are refused and the shortest has to be asked for. */
  const swap = (random: Random): boolean => {
    const [one, other] = [rows[random.below(rows.length)], rows[random.below(rows.length)]];
    const [first, second] = [columnOf[current[one]], columnOf[current[other]]];
    const slots = [slotIn(one, second), slotIn(other, first), slotIn(one, first), slotIn(other, second)];
    state.work += 150;
    if (slots.includes(-1) || one === other) return false;
    walker.begin();
    walker.propose(slots[0]);
    walker.propose(slots[1]);
    return walker.settle(0, random);
  };

  const attempt = (random: Random): boolean => {
    state.work += 20 + 8 * rows.length;
    for (let tries = 0; coupled && tries < rows.length; tries++) swap(random);
    return read() && followPath(random);
  };
  return { limit: 4, attempt };
}

function scaledChances(
  { slotStart }: FactorGraph,
  { rows, columnOf, required }: Matching,
  pull: Float64Array,
  beta: number,
): Float64Array {
  const chances = new Float64Array(pull.length);
  const prices = new Float64Array(required.length);
  const demand = new Float64Array(required.length);
  const merit = (slot: number): number => beta * pull[slot] - (columnOf[slot] < 0 ? 0 : prices[columnOf[slot]]);
  for (let round = 0; round < SCALING_ROUNDS; round++) {
    demand.fill(0);
    for (const row of rows) {
      const [first, end] = [slotStart[row], slotStart[row + 1]];
      let top = -Infinity;
      let total = 0;
      for (let slot = first; slot < end; slot++) top = Math.max(top, merit(slot));
      for (let slot = first; slot < end; slot++) {
        chances[slot] = FLOOR + Math.exp(merit(slot) - top);
        total += chances[slot];
      }
      for (let slot = first; slot < end; slot++) {
        chances[slot] /= total;
        if (columnOf[slot] >= 0) demand[columnOf[slot]] += chances[slot];
      }
    }
    let change = 0;
    for (let column = 0; column < prices.length; column++) {
      // A column that may stay free is never subsidised.
      const price = Math.max(required[column] ? -Infinity : 0, prices[column] + Math.log(demand[column]));
      change = Math.max(change, Math.abs(price - prices[column]));
      prices[column] = price;
    }
    if (change < 0.01) break;
  }
  return chances;
}
