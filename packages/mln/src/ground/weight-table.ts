// The weights of a `+` rule, keyed by symbol ids: a hash from a row's key to a sparse row of (column, weight).

import { type Symbols, TupleSet, type WeightTable } from "@markov-logic/logic-core";

/** How the `+` variables of a rule, by their index, divide into a row's key and its column. */
export interface TableLayout {
  readonly row: readonly number[];
  readonly column: readonly number[];
  /** Numbers the columns. */
  readonly columns: TupleSet;
}

export interface SparseRows {
  readonly keys: TupleSet;
  /** Row `r` has the entries from `start[r]` up to `start[r + 1]`. */
  readonly start: Int32Array;
  readonly column: Int32Array;
  readonly weight: Float64Array;
}

/** The layout in which every `+` variable is in the row's key. */
export function oneColumn(plusCount: number): TableLayout {
  return { row: Array.from({ length: plusCount }, (_, i) => i), column: [], columns: new TupleSet(0) };
}

/** Tables often share one array of constants, which is then interned once. */
const interned = new WeakMap<readonly string[], { symbols: Symbols; ids: Int32Array }>();

function idsOf(constants: readonly string[], symbols: Symbols): Int32Array {
  const known = interned.get(constants);
  if (known?.symbols === symbols && known.ids.length === constants.length) return known.ids;
  const ids = new Int32Array(constants.length);
  for (let i = 0; i < ids.length; i++) ids[i] = symbols.intern(constants[i]);
  interned.set(constants, { symbols, ids });
  return ids;
}

export function sparseRows(table: WeightTable, layout: TableLayout, symbols: Symbols): SparseRows {
  const ids = idsOf(table.constants, symbols);
  const width = layout.row.length + layout.column.length;
  const size = table.weights.length;
  const keys = new TupleSet(layout.row.length, size);
  const rowOf = new Int32Array(size);
  const columnOf = new Int32Array(size);
  const sorted = numberEntries(table.keys, width, layout.row, ids, keys, rowOf);
  if (layout.column.length === 1) numberLabels(table.keys, width, layout.column[0], ids, layout.columns, columnOf);
  else numberEntries(table.keys, width, layout.column, ids, layout.columns, columnOf);

  const start = new Int32Array(keys.size + 1);
  for (let entry = 0; entry < size; entry++) start[rowOf[entry] + 1]++;
  for (let row = 0; row < keys.size; row++) start[row + 1] += start[row];
  if (sorted) return { keys, start, column: columnOf, weight: table.weights };
  const next = start.slice();
  const column = new Int32Array(size);
  const weight = new Float64Array(size);
  for (let entry = 0; entry < size; entry++) {
    const at = next[rowOf[entry]]++;
    column[at] = columnOf[entry];
    weight[at] = table.weights[entry];
  }
  return { keys, start, column, weight };
}

/** Numbers each entry by its constants at `positions`, and returns whether the numbers never go down. */
function numberEntries(
  entries: Int32Array,
  width: number,
  positions: readonly number[],
  ids: Int32Array,
  tuples: TupleSet,
  numbers: Int32Array,
): boolean {
  const key = new Int32Array(positions.length);
  let sorted = true;
  let number = -1;
  for (let entry = 0; entry < numbers.length; entry++) {
    let changed = number < 0;
    for (let i = 0; i < key.length; i++) {
      const id = ids[entries[entry * width + positions[i]]];
      if (id !== key[i]) changed = true;
      key[i] = id;
    }
    if (changed) {
      const next = tuples.add(key);
      if (next < number) sorted = false;
      number = next;
    }
    numbers[entry] = number;
  }
  return sorted;
}

/** The same for one position with few constants, each of which is hashed once. */
function numberLabels(
  entries: Int32Array,
  width: number,
  position: number,
  ids: Int32Array,
  labels: TupleSet,
  numbers: Int32Array,
): void {
  const known = new Int32Array(ids.length);
  for (let entry = 0; entry < numbers.length; entry++) {
    const constant = entries[entry * width + position];
    if (known[constant] === 0) known[constant] = labels.add(ids, constant) + 1;
    numbers[entry] = known[constant] - 1;
  }
}

/** The sum of a row, or 0 if the key has none. */
export function rowSum({ keys, start, weight }: SparseRows, key: Int32Array, from = 0): number {
  const row = keys.find(key, from);
  let sum = 0;
  if (row >= 0) for (let entry = start[row]; entry < start[row + 1]; entry++) sum += weight[entry];
  return sum;
}
