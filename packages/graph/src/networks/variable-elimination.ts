// Variable elimination over tables (Zhang and Poole), in logarithms.

import { FactorGraphBuilder } from "../builder.js";
import { eliminationOrder } from "../elimination.js";
import { TooLargeError } from "../errors.js";
import { cellCount, forEachCell, type Table, valueAt } from "./tables.js";

/** The log of the sum, over the states that agree with `clamp` (-1 is free), of the product of the tables. */
export function logSum(sizes: readonly number[], tables: readonly Table[], clamp: Int32Array): number {
  // A clause over each scope gives a factor graph with the same neighbours, and so the same elimination orders.
  const outline = new FactorGraphBuilder();
  for (const [v, size] of sizes.entries()) outline.addVariable(clamp[v] < 0 ? size : 1);
  const isFree = (v: number): boolean => clamp[v] < 0 && sizes[v] > 1;
  for (const { scope } of tables)
    outline.addClause(
      scope.filter(isFree).map((v) => outline.is(v)),
      1,
    );
  const elimination = eliminationOrder(outline.view().graph);
  if (!elimination) throw new TooLargeError("the network is too densely connected for exact probabilities");

  const rank = new Int32Array(sizes.length);
  for (const [place, v] of elimination.order.entries()) rank[v] = place;
  const buckets = sizes.map((): Table[] => []);
  const state = clamp.map((value) => Math.max(value, 0));
  let total = 0;
  const file = (table: Table): void => {
    const free = table.scope.filter(isFree);
    if (free.length === 0) total += valueAt(table, sizes, state);
    else buckets[free.reduce((a, b) => (rank[a] < rank[b] ? a : b))].push(table);
  };
  tables.forEach(file);
  for (const v of elimination.order.filter(isFree)) {
    const scope = elimination.separators[v];
    const logValues = new Float64Array(cellCount(scope, sizes));
    const terms = new Float64Array(sizes[v]);
    forEachCell(scope, sizes, state, (cell) => {
      forEachCell([v], sizes, state, (value) => {
        terms[value] = buckets[v].reduce((sum, table) => sum + valueAt(table, sizes, state), 0);
      });
      const high = terms.reduce((a, b) => Math.max(a, b));
      logValues[cell] =
        high === -Infinity ? high : high + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - high), 0));
    });
    file({ scope, logValues });
  }
  return total;
}
