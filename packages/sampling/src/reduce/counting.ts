// Exact marginals for a graph of a few classes of exchangeable variables, by summing over how many members of each
// class take each value. Members may differ in their own weights: a forward and a backward pass over them, as in
// Tarlow, Swersky, Zemel, Adams and Frey's cardinality models, relate each member to the counts.

import { type FactorGraph, FlipState, InfeasibleError, valueCount, type WeightedGraph } from "@markov-logic/graph";
import { exchangeableClasses } from "./exchangeable.js";
import { projection, tableSize } from "./tables.js";

/** A class. Its counts are one index, in which a member at `value` adds `steps[value]`. */
interface Group {
  readonly members: readonly number[];
  readonly steps: readonly number[];
  readonly size: number;
  /** What its index is multiplied by in the index of all classes' counts. */
  readonly stride: number;
}

const MAX_CELLS = 4e6;
const MAX_PASS_CELLS = 1.2e7;
const MAX_FLIP_WORK = 1.5e9;

/** The probabilities of the slots and of the tables over `joints`, or undefined if the graph is not of this kind. */
export function countExactly(
  source: WeightedGraph,
  joints: readonly (readonly number[])[],
): { slots: Float64Array; joints: Float64Array } | undefined {
  const { graph } = source;
  const classes = exchangeableClasses(source, joints.length > 0);
  if (classes === undefined) return undefined;
  let cells = 1;
  const groups = classes.map((members): Group => {
    const radix = members.length + 1;
    const steps = Array.from({ length: valueCount(graph, members[0]) }, (_, value) =>
      value === 0 ? 0 : radix ** (value - 1),
    );
    const size = radix ** (steps.length - 1);
    cells *= size;
    return { members, steps, size, stride: cells / size };
  });
  const flipWork = (4 * cells * graph.inputs.length) / graph.variableCount;
  if (cells > MAX_CELLS || flipWork > MAX_FLIP_WORK) return undefined;
  if (groups.some(({ members, size }) => members.length * size > MAX_PASS_CELLS)) return undefined;

  const passes = groups.map((group) => forward(source, group));
  const posterior = countScores(source, groups, cells);
  groups.forEach(({ stride, size, members }, at) => {
    const ways = passes[at][members.length];
    for (let cell = 0; cell < cells; cell++) posterior[cell] += ways[Math.floor(cell / stride) % size];
  });
  const top = posterior.reduce((most, log) => Math.max(most, log), -Infinity);
  if (top === -Infinity) throw new InfeasibleError();
  const total = posterior.reduce((sum, log) => sum + Math.exp(log - top), 0);
  for (let cell = 0; cell < cells; cell++) posterior[cell] = Math.exp(posterior[cell] - top) / total;

  const slots = new Float64Array(graph.slotVariable.length);
  groups.forEach((group, at) => {
    const counts = new Float64Array(group.size);
    for (let cell = 0; cell < cells; cell++) counts[Math.floor(cell / group.stride) % group.size] += posterior[cell];
    backward(source, group, passes[at], counts, slots);
  });
  return { slots, joints: jointTables(graph, groups, posterior, joints) };
}

/** What the features earn at each count, found by walking through one state for each. */
function countScores({ graph, weights }: WeightedGraph, groups: readonly Group[], cells: number): Float64Array {
  const state = new FlipState(graph, { ...weights, slots: new Float64Array(weights.slots.length) });
  const scores = new Float64Array(cells).fill(-Infinity);
  const walk = (group: number, value: number, from: number, cell: number): void => {
    if (group === groups.length) scores[cell] = state.broken.size === 0 ? state.score : -Infinity;
    else if (value === groups[group].steps.length) walk(group + 1, 1, 0, cell);
    else {
      const { members, steps, stride } = groups[group];
      for (let next = from; next <= members.length; next++) {
        if (next > from) state.flip(graph.slotStart[members[next - 1]] + value);
        walk(group, value + 1, next, cell + (next - from) * steps[value] * stride);
      }
      for (let next = from; next < members.length; next++) state.flip(graph.slotStart[members[next]]);
    }
  };
  walk(0, 1, 0, 0);
  return scores;
}

/** For each number of leading members, the log of the summed own weights of their ways to reach each count. */
function forward({ graph, weights }: WeightedGraph, { members, steps }: Group): Float64Array[] {
  const pass = [Float64Array.of(0)];
  for (const member of members) {
    const before = pass[pass.length - 1];
    const after = new Float64Array(before.length + steps[steps.length - 1]).fill(-Infinity);
    steps.forEach((step, value) => {
      const own = weights.slots[graph.slotStart[member] + value];
      for (let count = 0; count < before.length; count++) {
        if (before[count] === -Infinity) continue;
        const [old, added] = [after[count + step], before[count] + own];
        after[count + step] = Math.max(old, added) + Math.log1p(Math.exp(-Math.abs(old - added)));
      }
    });
    pass.push(after);
  }
  // Counts past the last are impossible, and are read by their index all the same.
  const last = new Float64Array((members.length + 1) ** (steps.length - 1)).fill(-Infinity);
  last.set(pass[members.length]);
  return pass.with(members.length, last);
}

/** Takes the members off from the last, sharing each count's probability among the values that lead to it. */
function backward(
  { graph, weights }: WeightedGraph,
  { members, steps }: Group,
  pass: Float64Array[],
  final: Float64Array,
  slots: Float64Array,
): void {
  let after = final;
  for (let at = members.length - 1; at >= 0; at--) {
    const before = new Float64Array(pass[at].length);
    for (const [value, step] of steps.entries()) {
      const slot = graph.slotStart[members[at]] + value;
      for (let count = 0; count < before.length; count++) {
        if (after[count + step] === 0) continue;
        const share =
          after[count + step] * Math.exp(pass[at][count] + weights.slots[slot] - pass[at + 1][count + step]);
        before[count] += share;
        slots[slot] += share;
      }
    }
    after = before;
  }
}

/** Members of equal weights are draws without replacement from their class's counts. */
function jointTables(
  graph: FactorGraph,
  groups: readonly Group[],
  posterior: Float64Array,
  joints: readonly (readonly number[])[],
): Float64Array {
  const groupOf = new Int32Array(graph.variableCount);
  for (const [group, { members }] of groups.entries()) for (const member of members) groupOf[member] = group;
  const tabulate = (scope: readonly number[]): number[] => {
    const values = scope.map((variable) => projection(graph, scope, [variable]));
    const table = Array<number>(tableSize(graph, scope)).fill(0);
    posterior.forEach((probability, cell) => {
      if (probability < 1e-18) return;
      for (let entry = 0; entry < table.length; entry++) {
        const urns = groups.map((group) => urn(group, cell));
        table[entry] += scope.reduce((chance, variable, at) => {
          const left = urns[groupOf[variable]];
          const size = left.reduce((sum, count) => sum + count);
          return (chance * left[values[at][entry]]--) / size;
        }, probability);
      }
    });
    return table;
  };
  const tables = new Map<string, number[]>();
  const tableOf = (scope: readonly number[]): number[] => {
    const key = scope.map((variable) => groupOf[variable]).join();
    const table = tables.get(key) ?? tabulate(scope);
    tables.set(key, table);
    return table;
  };
  return Float64Array.from(joints.flatMap(tableOf));
}

/** How many members of a class take each value. */
function urn({ members, steps, size, stride }: Group, cell: number): number[] {
  const index = Math.floor(cell / stride) % size;
  const counts = steps.slice(1).map((step) => Math.floor(index / step) % (members.length + 1));
  return [counts.reduce((left, count) => left - count, members.length), ...counts];
}
