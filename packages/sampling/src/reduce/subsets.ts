// Exact marginals of a small equivalence relation with a weight on each pair, by dynamic programming over subsets
// (Kohonen and Corander's subset convolution): the first record of a set lies in some class, and the rest is a smaller set.

import type { Partition, StopSignal, WeightedGraph } from "@markov-logic/graph";

/** The work is 3 to this power, halved. */
const MAX_RECORDS = 20;
const POLL = 1024;
/** A term whose log is this far below the largest adds nothing to a sum. */
const NEGLIGIBLE = 45;

/** The probability of each slot, or undefined if the graph holds more than the relation or the relation is too large. */
export function sumOverSubsets(
  { graph, weights }: WeightedGraph,
  { size, pairs }: Partition,
  signal?: StopSignal,
): { slots: Float64Array; logPartition: number } | undefined {
  const pairCount = pairs.reduce((count, slot) => count + Number(slot >= 0), 0) / 2;
  if (size > MAX_RECORDS || graph.featureCount > 0 || pairCount < graph.variableCount) return undefined;
  const all = (1 << size) - 1;
  const lowest = (set: number): number => 31 - Math.clz32(set & -set);
  const pull = Float64Array.from(pairs, (slot) =>
    slot < 0 ? -Infinity : weights.slots[slot] - weights.slots[slot - 1],
  );
  const logs = new Float64Array(all + 1);
  for (let set = 1; set <= all; set++) {
    logs[set] = logs[set & (set - 1)];
    for (let rest = set & (set - 1); rest > 0; rest &= rest - 1) logs[set] += pull[lowest(set) * size + lowest(rest)];
  }
  const totals = plainTotals(logs, signal) ?? logTotals(logs, signal);
  if (totals === undefined) return undefined;

  const slots = new Float64Array(graph.slotVariable.length);
  for (let set = 1; set <= all; set++) {
    const chance = Math.exp(logs[set] + totals[all ^ set] - totals[all]);
    for (let ones = set; ones > 0 && chance > 0; ones &= ones - 1) {
      for (let others = ones & (ones - 1); others > 0; others &= others - 1)
        slots[pairs[lowest(ones) * size + lowest(others)]] += chance;
    }
  }
  let logPartition = weights.offset + totals[all];
  for (let slot = 0; slot < slots.length; slot += 2) {
    slots[slot] = 1 - slots[slot + 1];
    logPartition += weights.slots[slot];
  }
  return { slots, logPartition };
}

/** The log of the summed weight of each set's partitions, by plain products; undefined if they overflow or are stopped. */
function plainTotals(logs: Float64Array, signal?: StopSignal): Float64Array | undefined {
  const asClass = logs.map(Math.exp);
  if (asClass.includes(Infinity)) return undefined;
  const totals = new Float64Array(logs.length).fill(1, 0, 1);
  for (let set = 1; set < logs.length; set++) {
    const rest = set & (set - 1);
    let total = asClass[set];
    for (let left = rest; left > 0; left = (left - 1) & rest) total += asClass[set ^ left] * totals[left];
    // All records apart weigh 1, so only overflow can do harm.
    if (total === Infinity || (set % POLL === 0 && signal?.aborted)) return undefined;
    totals[set] = total;
  }
  return totals.map(Math.log);
}

/** The same in logs throughout. Weights heavy enough to need that leave few terms worth an exponential. */
function logTotals(logs: Float64Array, signal?: StopSignal): Float64Array | undefined {
  const totals = new Float64Array(logs.length);
  for (let set = 1; set < logs.length; set++) {
    if (set % POLL === 0 && signal?.aborted) return undefined;
    const rest = set & (set - 1);
    let top = totals[rest];
    let sum = 0;
    for (let left = rest; ; left = (left - 1) & rest) {
      const term = logs[set ^ left] + totals[left];
      if (term > top) {
        sum = sum * Math.exp(top - term) + 1;
        top = term;
      } else if (term > top - NEGLIGIBLE) sum += Math.exp(term - top);
      if (left === 0) break;
    }
    totals[set] = top + Math.log(sum);
  }
  return totals;
}
