import { TooLargeError } from "../errors.js";
import { gateHolds } from "../evaluate.js";
import { valueCount, type WeightedGraph } from "../factor-graph.js";
import { cellCount, forEachCell } from "../networks/tables.js";
import { featureScopes } from "../occurrences.js";
import { splitLongGates } from "../simplify/sequential-counter.js";

/** A feature whose table could pass this many cells is written as a chain of counters. */
const WHOLE_TABLE_CELLS = 1024;
const MAX_CELLS = 2 ** 27;
/** Other tools read doubles, so a table with a logarithm beyond this is written as several equal roots of itself. */
const MAX_LOG = 300;
const MAX_ROOTS = 1000;

/**
 * A Markov network in the UAI format with the same distribution, in pieces. The graph's variables keep their numbers;
 * any after them are counters that they determine. The partition function lacks a constant factor.
 */
export function* writeUai(source: WeightedGraph): Generator<string> {
  const { graph, weights } = withShortGates(source);
  const sizes = Array.from({ length: graph.variableCount }, (_, v) => valueCount(graph, v));
  const { start, variables } = featureScopes(graph);
  // Features over the same variables share a table.
  const factors = sizes.map((_, v) => ({ scope: [v], features: [] as number[] }));
  const byScope = new Map(factors.map((factor) => [factor.scope.join(), factor]));
  for (let f = 0; f < graph.featureCount; f++) {
    const scope = [...variables.subarray(start[f], start[f + 1]).toSorted()];
    const factor = byScope.get(scope.join()) ?? { scope, features: [] };
    if (factor.features.push(f) === 1 && scope.length > 1) factors.push(factor);
    byScope.set(scope.join(), factor);
  }
  if (factors.reduce((sum, { scope }) => sum + cellCount(scope, sizes), 0) > MAX_CELLS) {
    throw new TooLargeError(`the UAI tables would have more than ${MAX_CELLS} cells`);
  }

  const state = new Int32Array(graph.variableCount);
  const tables = factors.map(({ scope, features }) => {
    const logs: number[] = [];
    forEachCell(scope, sizes, state, (cell) => {
      let log = scope.length === 1 ? weights.slots[graph.slotStart[scope[0]] + cell] : 0;
      for (const f of features) {
        if (gateHolds(graph, f, state)) log += graph.hard[f] ? 0 : weights.features[f];
        else if (graph.hard[f]) log = -Infinity;
      }
      logs.push(log);
    });
    const roots = logs
      .filter(Number.isFinite)
      .reduce((most, log) => Math.max(most, Math.ceil(Math.abs(log) / MAX_LOG)), 1);
    if (roots > MAX_ROOTS) throw new TooLargeError(`the UAI format cannot hold a weight beyond ${MAX_LOG * MAX_ROOTS}`);
    return { scope, logs, roots };
  });

  yield `MARKOV\n${sizes.length}\n${sizes.join(" ")}\n${tables.reduce((sum, { roots }) => sum + roots, 0)}\n`;
  for (const { scope, roots } of tables) yield `${scope.length} ${scope.join(" ")}\n`.repeat(roots);
  for (const { logs, roots } of tables)
    yield `\n${logs.length}\n${logs.map((log) => Math.exp(log / roots)).join(" ")}\n`.repeat(roots);
}

function withShortGates(source: WeightedGraph): WeightedGraph {
  let widest = 2;
  for (let v = 0; v < source.graph.variableCount; v++) widest = Math.max(widest, valueCount(source.graph, v));
  const longest = Math.max(2, Math.floor(Math.log2(WHOLE_TABLE_CELLS) / Math.log2(widest)));
  return splitLongGates(source, 8 * MAX_CELLS, longest) ?? source;
}
