// The junction tree of an elimination order (Lauritzen and Spiegelhalter; Dechter's buckets). Going up, each variable's
// table is summed in logarithms and left as its conditional distribution given its separator. Coming down then
// multiplies probabilities only, so no weight is too heavy.

import { type Assignment, type EliminationOrder, type Scopes, valueCount } from "@markov-logic/graph";
import { FalseCells, Offsets } from "./cells.js";
import { pickByProbability, type Task } from "./task.js";

/** Solves the task's whole graph along `elimination`. */
export function solveByJunctionTree(task: Task, scopes: Scopes, elimination: EliminationOrder): number | undefined {
  const tree = new JunctionTree(task, scopes, elimination);
  const value = tree.collect();
  if (value === undefined || value === -Infinity) return value;
  if (task.goal === "marginals") tree.distribute();
  for (const state of task.states) tree.descend(state);
  return value;
}

interface Clique {
  readonly variable: number;
  readonly size: number;
  readonly separator: readonly number[];
  /** Where its table starts in `cells`, and its message in `messages`, which has one entry for each row. */
  readonly table: number;
  readonly message: number;
  readonly rows: number;
  readonly children: Clique[];
  readonly features: number[];
}

class JunctionTree {
  private readonly task: Task;
  private readonly scopes: Scopes;
  private readonly cliques: Clique[] = [];
  private readonly cells: Float64Array;
  /** Logarithms on the way up; the separator's probabilities on the way down. */
  private readonly messages: Float64Array;
  /** Each variable's stride in the clique entered last. */
  private readonly strides: Int32Array;
  private readonly inside = new Offsets();
  private readonly outside = new Offsets();
  private readonly falseCells: FalseCells;

  constructor(task: Task, scopes: Scopes, { order, separators, states }: EliminationOrder) {
    const { graph } = task;
    const rank = new Int32Array(order.length);
    let table = 0;
    let message = 0;
    for (const variable of order) {
      const separator = separators[variable];
      const size = valueCount(graph, variable);
      const rows = separator.reduce((product, other) => product * valueCount(graph, other), 1);
      rank[variable] =
        this.cliques.push({ variable, size, separator, table, message, rows, children: [], features: [] }) - 1;
      table += rows * size;
      message += rows;
    }
    const firstOf = (variables: ArrayLike<number>, from: number, to: number): Clique => {
      let first = rank[variables[from]];
      for (let i = from + 1; i < to; i++) first = Math.min(first, rank[variables[i]]);
      return this.cliques[first];
    };
    for (const clique of this.cliques) {
      if (clique.separator.length > 0) firstOf(clique.separator, 0, clique.separator.length).children.push(clique);
    }
    for (let f = 0; f < graph.featureCount; f++)
      firstOf(scopes.variables, scopes.start[f], scopes.start[f + 1]).features.push(f);
    this.task = task;
    this.scopes = scopes;
    this.cells = new Float64Array(states);
    this.messages = new Float64Array(message);
    this.strides = new Int32Array(order.length);
    this.falseCells = new FalseCells(graph, scopes);
  }

  /** The pass from the leaves. A feature is counted as earned, and taken back from the cells where it is false. */
  collect(): number | undefined {
    const { cells, messages, inside, outside, falseCells } = this;
    const { graph, weights, signal } = this.task;
    let total = 0;
    for (const clique of this.cliques) {
      if (clique.rows > 4096 && signal?.aborted) return undefined;
      this.enter(clique);
      for (const feature of clique.features) {
        const weight = graph.hard[feature] ? Infinity : weights.features[feature];
        if (!graph.hard[feature]) total += weight;
        this.locateFeature(clique, feature);
        for (let o = 0; o < outside.count; o++) {
          const base = clique.table + outside.items[o];
          for (let i = 0; i < falseCells.count; i++) cells[base + falseCells.items[i]] -= weight;
        }
      }
      for (const child of clique.children) {
        this.locateSeparator(clique, child);
        const { items, count } = inside;
        for (let o = 0; o < outside.count; o++) {
          const base = clique.table + outside.items[o];
          for (let i = 0; i < count; i++) cells[base + items[i]] += messages[child.message + i];
        }
      }
      this.eliminate(clique);
      if (clique.separator.length === 0) total += messages[clique.message];
    }
    return total;
  }

  /** The pass from the roots, which turns each table into the joint distribution of its clique. */
  distribute(): void {
    const { cells, messages, inside, outside, falseCells } = this;
    const { graph, slots, features } = this.task;
    for (const clique of this.cliques.toReversed()) {
      const { size, rows, table, message } = clique;
      const firstSlot = graph.slotStart[clique.variable];
      if (clique.separator.length === 0) messages[message] = 1;
      for (let row = 0, cell = table; row < rows; row++) {
        for (let value = 0; value < size; value++, cell++) {
          cells[cell] *= messages[message + row];
          slots[firstSlot + value] += cells[cell];
        }
      }
      this.enter(clique);
      for (const child of clique.children) {
        this.locateSeparator(clique, child);
        messages.fill(0, child.message, child.message + child.rows);
        const { items, count } = inside;
        for (let o = 0; o < outside.count; o++) {
          const base = table + outside.items[o];
          for (let i = 0; i < count; i++) messages[child.message + i] += cells[base + items[i]];
        }
      }
      if (!features) continue;
      for (const feature of clique.features) {
        this.locateFeature(clique, feature);
        let failing = 0;
        for (let o = 0; o < outside.count; o++) {
          for (let i = 0; i < falseCells.count; i++) failing += cells[table + outside.items[o] + falseCells.items[i]];
        }
        features[feature] = Math.max(0, 1 - failing);
      }
    }
  }

  /** Draws each variable given its separator or, where the tables hold maxima, takes its best value. */
  descend(state: Assignment): void {
    const { cells, messages, cliques } = this;
    const { graph, goal, random } = this.task;
    for (let c = cliques.length - 1; c >= 0; c--) {
      const { variable, size, separator, table, message } = cliques[c];
      const row = separator.reduceRight((index, other) => index * valueCount(graph, other) + state[other], 0);
      const from = table + row * size;
      state[variable] =
        goal === "map"
          ? cells.indexOf(messages[message + row], from) - from
          : pickByProbability(cells, from, from + size, random());
    }
  }

  private eliminate({ variable, size, rows, table, message }: Clique): void {
    const { cells, messages } = this;
    const weights = this.task.weights.slots;
    const firstSlot = this.task.graph.slotStart[variable];
    const summing = this.task.goal !== "map";
    for (let row = 0, from = table; row < rows; row++, from += size) {
      let high = -Infinity;
      for (let value = 0; value < size; value++) {
        cells[from + value] += weights[firstSlot + value];
        if (cells[from + value] > high) high = cells[from + value];
      }
      messages[message + row] = high;
      if (!summing) continue;
      let sum = 0;
      for (let cell = from; cell < from + size; cell++) {
        cells[cell] = cells[cell] === high ? 1 : Math.exp(cells[cell] - high);
        sum += cells[cell];
      }
      for (let cell = from; cell < from + size; cell++) cells[cell] /= sum;
      messages[message + row] += Math.log(sum);
    }
  }

  private enter({ variable, size, separator }: Clique): void {
    this.strides[variable] = 1;
    let stride = size;
    for (const other of separator) {
      this.strides[other] = stride;
      stride *= valueCount(this.task.graph, other);
    }
  }

  private locateFeature(clique: Clique, feature: number): void {
    this.falseCells.find(feature, this.strides);
    this.locateRest(clique, this.scopes.variables, this.scopes.start[feature], this.scopes.start[feature + 1]);
  }

  /** Fills `inside` with a cell for each row of the child, and `outside` with the rest of the clique. */
  private locateSeparator(clique: Clique, { separator }: Clique): void {
    this.inside.reset();
    for (const other of separator) this.inside.extend(valueCount(this.task.graph, other), this.strides[other]);
    this.locateRest(clique, separator, 0, separator.length);
  }

  private locateRest({ separator }: Clique, taken: ArrayLike<number>, from: number, to: number): void {
    this.outside.reset();
    if (to - from > separator.length) return;
    for (const other of separator) {
      let at = from;
      while (at < to && taken[at] !== other) at++;
      if (at === to) this.outside.extend(valueCount(this.task.graph, other), this.strides[other]);
    }
  }
}
