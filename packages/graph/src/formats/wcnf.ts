// Weighted MaxSAT in the DIMACS format. A gate gets a variable defined equal to it (Tseitin),
// by a unary counter where it is not a clause, so every state has one extension and its cost mirrors its score.

import { type FactorGraph, innerGate, valueCount, type WeightedGraph } from "../factor-graph.js";

/** How a graph is written as WCNF. */
export interface WcnfOptions {
  /** Weights are multiplied by this and rounded, since MaxSAT weights are integers. Default 1,000,000. */
  readonly scale?: number;
  /** A name for each slot, written in a comment beside its MaxSAT variable. */
  readonly label?: (slot: number) => string | undefined;
}

/** Constants among the DIMACS literals, negated like them. */
const YES = Infinity;
const NO = -Infinity;

class Encoder {
  readonly hardClauses: string[] = [];
  readonly softLines: string[] = [];
  /** The cost that marks a clause as hard: more than all soft ones together. */
  top = 1n;
  /** The DIMACS literal of each slot. */
  readonly slots: number[] = [];
  /** The score of a state that costs nothing. */
  ceiling = 0;
  variableCount = 0;
  private readonly graph: FactorGraph;
  private readonly scale: number;

  constructor(graph: FactorGraph, scale: number) {
    this.graph = graph;
    this.scale = scale;
    for (let v = 0; v < graph.variableCount; v++) {
      const size = valueCount(graph, v);
      if (size === 2) this.slots.push(-++this.variableCount, this.variableCount);
      else for (let value = 0; value < size; value++) this.slots.push(++this.variableCount);
    }
  }

  hard(literals: number[]): void {
    if (!literals.includes(YES)) this.hardClauses.push([...literals.filter((x) => x !== NO), 0].join(" "));
  }

  /** Makes the disjunction of `literals` earn `weight`. */
  soft(literals: number[], weight: number): void {
    const clause = (weight < 0 ? [-this.or(literals)] : literals).filter((x) => x !== NO);
    if (weight < 0) this.ceiling += weight;
    if (clause.length === 0) return;
    this.ceiling += Math.abs(weight);
    const cost = BigInt(Math.round(Math.abs(weight) * this.scale));
    if (cost === 0n || clause.includes(YES)) return;
    this.softLines.push(`${cost} ${clause.join(" ")} 0\n`);
    this.top += cost;
  }

  /** Literals whose disjunction is the gate. */
  disjuncts(gate: number): number[] {
    const { inputStart, inputs, atLeast, atMost } = this.graph;
    const literals = Array.from(inputs.subarray(inputStart[gate], inputStart[gate + 1]), (input) =>
      input < 0
        ? this.or(this.disjuncts(innerGate(input))) * (~input & 1 ? -1 : 1)
        : this.slots[input >> 1] * (input & 1 ? -1 : 1),
    );
    return this.between(literals, atLeast[gate], atMost[gate]);
  }

  between(literals: number[], low: number, high: number): number[] {
    const { length } = literals;
    if (low === 1 && high >= length) return literals;
    // reached[n] holds when at least n of the literals so far do.
    let reached = [YES, ...Array<number>(Math.min(length, high < length ? Math.max(low, high + 1) : low)).fill(NO)];
    for (const literal of literals) {
      const before = reached;
      reached = before.map((already, n) => (n === 0 ? YES : this.or([already, -this.or([-before[n - 1], -literal])])));
    }
    return [-this.or([-(reached[Math.max(low, 0)] ?? NO), reached[high + 1] ?? NO])];
  }

  private or(given: number[]): number {
    if (given.includes(YES)) return YES;
    const literals = given.filter((x) => x !== NO);
    if (literals.length <= 1) return literals[0] ?? NO;
    const output = ++this.variableCount;
    this.hard([-output, ...literals]);
    for (const literal of literals) this.hard([output, -literal]);
    return output;
  }
}

/**
 * A MaxSAT instance with the same best states, in pieces. The graph's variables come first: one MaxSAT variable for a
 * Boolean, and one for each value of any other. The comment before the header turns a cost back into a score.
 */
export function* writeWcnf(
  { graph, weights }: WeightedGraph,
  { scale = 1e6, label }: WcnfOptions = {},
): Generator<string> {
  if (!(scale > 0 && scale < Infinity)) throw new RangeError(`the scale must be positive, not ${scale}`);
  const encoder = new Encoder(graph, scale);
  for (const [slot, literal] of encoder.slots.entries()) {
    const name = label?.(slot);
    if (name !== undefined) yield `c ${literal} ${name.replace(/[\r\n]/g, " ")}\n`;
  }
  for (let v = 0; v < graph.variableCount; v++) {
    const own = weights.slots.subarray(graph.slotStart[v], graph.slotStart[v + 1]);
    const literals = encoder.slots.slice(graph.slotStart[v], graph.slotStart[v + 1]);
    if (own.length !== 2) encoder.hard(encoder.between(literals, 1, 1));
    const best = own.reduce((a, b) => Math.max(a, b));
    encoder.ceiling += best;
    for (const [value, weight] of own.entries()) encoder.soft([literals[value]], weight - best);
  }
  for (let f = 0; f < graph.featureCount; f++) {
    if (graph.hard[f]) encoder.hard(encoder.disjuncts(f));
    else encoder.soft(encoder.disjuncts(f), weights.features[f]);
  }
  yield `c score = ${encoder.ceiling + weights.offset} - cost / ${scale}\n`;
  const { variableCount, hardClauses, softLines, top } = encoder;
  yield `p wcnf ${variableCount} ${hardClauses.length + softLines.length} ${top}\n`;
  for (const clause of hardClauses) yield `${top} ${clause}\n`;
  yield* softLines;
}
