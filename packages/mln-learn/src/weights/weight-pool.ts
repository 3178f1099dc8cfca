// Every weight under training, in one growing vector of entries. The grounder's plain parameters come first. After them
// come the rows of `+` tables, which have one column for each label. Most rows of a large model meet two or three labels,
// so an online learner gives a row an entry for a label only once that label has a gradient worth following.

import type { Weights } from "@markov-logic/graph";
import { type Model, withRoom } from "@markov-logic/logic-core";
import { addCounts, type TrainingGrounder, weightsFor } from "@markov-logic/mln";
import type { Example } from "./training-set.js";

/** A value for each slot and each feature of one example, such as expected minus observed. */
export interface Residuals {
  readonly slots: Float64Array;
  readonly features: Float64Array;
}

/** Receives a run of entries that belong to one rule. */
export type EntryVisitor = (first: number, end: number, rule: number) => void;

/** The sizes of residual below which a row ignores a label, and gives it no new entry. */
export interface Sparsity {
  readonly ignore: number;
  readonly create: number;
}

const DENSE: Sparsity = { ignore: 0, create: Infinity };
// A row's record in `rows`.
const START = 0;
const LENGTH = 1;
const RULE = 2;
const TOUCHED = 3;
const STRIDE = 4;

/** The weights, their gradient, and two numbers of a learner's own for each. The arrays are replaced as rows grow. */
export class WeightPool {
  weights: Float64Array;
  gradient: Float64Array;
  /** Items `2 * entry` and `2 * entry + 1` are the learner's. They move with their entry. */
  memory: Float32Array;
  /** The entries in use, gaps included. */
  size: number;

  private columns: Int32Array;
  private readonly rows: Int32Array;
  private readonly byColumn: Float64Array;
  private readonly wanted: number[] = [];
  private readonly touchedRows: number[] = [];

  /** With `dense`, every row has all its entries from the start, and the vector has no gaps. */
  constructor(
    readonly parameters: TrainingGrounder["parameters"],
    dense: boolean,
  ) {
    this.rows = new Int32Array(STRIDE * parameters.rowCount);
    this.size = parameters.count;
    let widest = 0;
    for (let row = 0; row < parameters.rowCount; row++) {
      const rule = parameters.rowRule(row);
      const width = parameters.columnCount(rule);
      widest = Math.max(widest, width);
      this.rows[STRIDE * row + RULE] = rule;
      if (!dense) continue;
      this.rows[STRIDE * row + START] = this.size;
      this.rows[STRIDE * row + LENGTH] = width;
      this.size += width;
    }
    this.byColumn = new Float64Array(widest);
    this.weights = new Float64Array(this.size);
    this.gradient = new Float64Array(this.size);
    this.memory = new Float32Array(2 * this.size);
    this.columns = new Int32Array(this.size);
    this.forEach((first, end) => {
      for (let entry = first; entry < end; entry++) this.columns[entry] = entry - first;
    });
    this.forEachInitial((entry, weight) => {
      this.weights[entry] = weight;
    });
  }

  /** The example's weights under the present vector. */
  weigh(example: Example): Weights {
    const result = weightsFor(example, this.weights);
    if (example.rows.row.length > 0) this.addRowScores(example, result.slots);
    return result;
  }

  /** Adds to `gradient` the counts of each weight under the residuals. */
  accumulate(example: Example, residuals: Residuals, sparsity = DENSE): void {
    addCounts(example.terms, residuals.slots, residuals.features, 1, this.gradient);
    if (example.rows.row.length === 0) return;
    const { slotStart, variableCount } = example.graph;
    const { start, row, coefficient, slotColumn } = example.rows;
    const { byColumn, wanted } = this;
    for (let variable = 0; variable < variableCount; variable++) {
      let moved = false;
      wanted.length = 0;
      for (let slot = slotStart[variable]; slot < slotStart[variable + 1]; slot++) {
        const size = Math.abs(residuals.slots[slot]);
        if (slotColumn[slot] < 0 || size <= sparsity.ignore) continue;
        moved = true;
        byColumn[slotColumn[slot]] = residuals.slots[slot];
        if (size > sparsity.create) wanted.push(slotColumn[slot]);
      }
      if (!moved) continue;
      for (let at = start[variable]; at < start[variable + 1]; at++) {
        this.accumulateRow(row[at], coefficient ? coefficient[at] : 1);
      }
      byColumn.fill(0);
    }
  }

  /** Visits every entry. */
  forEach(visit: EntryVisitor): void {
    for (let entry = 0; entry < this.parameters.count; entry++) visit(entry, entry + 1, this.parameters.rule(entry));
    for (let record = 0; record < this.rows.length; record += STRIDE) this.visitRow(record, visit);
  }

  /** Visits, perhaps more than once, the entries whose gradient `accumulate` may have changed for this example. */
  forEachTouched(example: Example, visit: EntryVisitor): void {
    for (const entry of example.terms.parameter) {
      if (this.gradient[entry] !== 0) visit(entry, entry + 1, this.parameters.rule(entry));
    }
    for (const record of this.touchedRows) this.visitRow(record, visit);
  }

  /** Ends an update: no row counts as touched. */
  forgetTouched(): void {
    for (const record of this.touchedRows) this.rows[record + TOUCHED] = 0;
    this.touchedRows.length = 0;
  }

  /** Visits the weights that the model came with. */
  forEachInitial(visit: (entry: number, weight: number, rule: number) => void): void {
    const { parameters } = this;
    parameters.initial().forEach((weight, entry) => {
      if (weight !== 0) visit(entry, weight, parameters.rule(entry));
    });
    parameters.initialRows((row, column, weight) => {
      if (weight !== 0) visit(this.entryOf(STRIDE * row, column), weight, parameters.rowRule(row));
    });
  }

  /** In a dense pool, the entry of a row's column 0. */
  firstEntry(row: number): number {
    return this.rows[STRIDE * row + START];
  }

  /** The number of entries, gaps left out. */
  count(): number {
    let count = 0;
    this.forEach((first, end) => {
      count += end - first;
    });
    return count;
  }

  /** The model with the present weights. */
  toModel(): Model {
    const { rows, weights, columns } = this;
    return this.parameters.toModel(weights.subarray(0, this.parameters.count), (visit) => {
      for (let record = 0; record < rows.length; record += STRIDE) {
        for (let entry = rows[record + START], end = entry + rows[record + LENGTH]; entry < end; entry++) {
          if (weights[entry] !== 0) visit(record / STRIDE, columns[entry], weights[entry]);
        }
      }
    });
  }

  private visitRow(record: number, visit: EntryVisitor): void {
    const first = this.rows[record + START];
    visit(first, first + this.rows[record + LENGTH], this.rows[record + RULE]);
  }

  private addRowScores({ graph, rows: references }: Example, slots: Float64Array): void {
    const { start, row, coefficient, slotColumn } = references;
    const { rows, weights, columns, byColumn } = this;
    for (let variable = 0; variable < graph.variableCount; variable++) {
      for (let at = start[variable], last = start[variable + 1]; at < last; at++) {
        const record = STRIDE * row[at];
        const scale = coefficient ? coefficient[at] : 1;
        for (let entry = rows[record + START], end = entry + rows[record + LENGTH]; entry < end; entry++) {
          byColumn[columns[entry]] += scale * weights[entry];
        }
      }
      for (let slot = graph.slotStart[variable]; slot < graph.slotStart[variable + 1]; slot++) {
        if (slotColumn[slot] >= 0) slots[slot] += byColumn[slotColumn[slot]];
      }
      byColumn.fill(0);
    }
  }

  private accumulateRow(row: number, scale: number): void {
    const record = STRIDE * row;
    const { rows, byColumn, wanted } = this;
    for (let i = 0; i < wanted.length; i++) this.entryOf(record, wanted[i]);
    if (rows[record + TOUCHED] === 0) this.touchedRows.push(record);
    rows[record + TOUCHED] = 1;
    const { gradient, columns } = this;
    for (let entry = rows[record + START], end = entry + rows[record + LENGTH]; entry < end; entry++) {
      const residual = byColumn[columns[entry]];
      if (residual !== 0) gradient[entry] += scale * residual;
    }
  }

  /** The entry of a row's column, which is added if it is new. A row's room is the power of two that holds it. */
  private entryOf(record: number, column: number): number {
    const { rows, columns } = this;
    const length = rows[record + LENGTH];
    for (let entry = rows[record + START], end = entry + length; entry < end; entry++) {
      if (columns[entry] === column) return entry;
    }
    if ((length & (length - 1)) === 0) this.moveRow(record, Math.max(1, 2 * length));
    const entry = rows[record + START] + rows[record + LENGTH]++;
    this.columns[entry] = column;
    return entry;
  }

  private moveRow(record: number, room: number): void {
    const from = this.rows[record + START];
    const to = this.size;
    this.size += room;
    if (this.size > this.weights.length) {
      this.weights = withRoom(this.weights, this.size);
      this.gradient = withRoom(this.gradient, this.size);
      this.columns = withRoom(this.columns, this.size);
      const memory = new Float32Array(2 * this.weights.length);
      memory.set(this.memory);
      this.memory = memory;
    }
    const { weights, gradient, columns, memory } = this;
    for (let i = 0; i < this.rows[record + LENGTH]; i++) {
      weights[to + i] = weights[from + i];
      gradient[to + i] = gradient[from + i];
      columns[to + i] = columns[from + i];
      memory[2 * (to + i)] = memory[2 * (from + i)];
      memory[2 * (to + i) + 1] = memory[2 * (from + i) + 1];
    }
    this.rows[record + START] = to;
  }
}
