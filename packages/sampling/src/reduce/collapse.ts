// Liu's collapsed sampling: variables with very few neighbours are summed out before the chain runs, by Dechter's bucket
// elimination. The rest mixes faster, and what was summed out is recovered from its neighbours with no noise of its own.

import {
  type FactorGraph,
  FactorGraphBuilder,
  featureScopes,
  gateCopier,
  gateHolds,
  InfeasibleError,
  type PackedLists,
  packLists,
  type Scopes,
  valueCount,
  type WeightedGraph,
  type Weights,
} from "@markov-logic/graph";
import { type Bucket, type Recovery, recovery } from "./recovery.js";
import { addTable, projection, type Table, tableSize } from "./tables.js";

/** The most joint values of two or three neighbours. */
const MAX_ENTRIES = 16;
/** A variable with this many features is a hub. */
const HUB = 48;
/** A few features this heavy on one variable keep a chain from moving it. */
const TIGHT = 2;
const MAX_PASSES = 12;

/** Whether a fair share of all pairs of variables might share a feature. */
export function isDense({ variableCount, featureCount }: FactorGraph): boolean {
  return 32 * featureCount >= variableCount ** 2;
}

/** The graph left after summing out, with the way back. A dense graph is worth restating even if nothing goes. */
export function collapse(source: WeightedGraph): (WeightedGraph & Recovery) | undefined {
  const elimination = new Elimination(source.graph, source.weights);
  for (let pass = 0; pass < MAX_PASSES && elimination.pass(); pass++);
  if (elimination.buckets.length === 0 && !isDense(source.graph)) return undefined;
  const { core, kept } = elimination.rest();
  return { ...core, ...recovery(source.graph, elimination.buckets, core.graph, kept) };
}

class Elimination {
  readonly buckets: Bucket[] = [];
  private readonly scopes: Scopes;
  private readonly features: PackedLists;
  private readonly usedFeature: Uint8Array;
  private readonly summedOut: Uint8Array;
  /** The tables made so far that read each variable, and those not yet used. */
  private readonly tablesOf: (Table[] | undefined)[];
  private readonly tables = new Set<Table>();
  private readonly assignment: Int32Array;

  constructor(
    private readonly graph: FactorGraph,
    private readonly weights: Weights,
  ) {
    const { start, variables } = featureScopes(graph);
    this.scopes = { start, variables };
    this.features = packLists(graph.variableCount, (emit) => {
      for (let feature = 0; feature < graph.featureCount; feature++) {
        for (let at = start[feature]; at < start[feature + 1]; at++) emit(variables[at], feature);
      }
    });
    this.usedFeature = new Uint8Array(graph.featureCount);
    this.summedOut = new Uint8Array(graph.variableCount);
    this.tablesOf = Array(graph.variableCount).fill(undefined);
    this.assignment = new Int32Array(graph.variableCount);
  }

  /** Sums out every variable that is cheap now, and says whether there was one. */
  pass(): boolean {
    const before = this.buckets.length;
    for (let variable = 0; variable < this.graph.variableCount; variable++) {
      const around = this.summedOut[variable] ? undefined : this.neighbours(variable);
      if (around !== undefined && this.isWorthwhile(variable, around)) this.sumOut(variable, around);
    }
    return this.buckets.length > before;
  }

  /** The variables and features that are left, and each kept variable's new number. */
  rest(): { core: WeightedGraph; kept: Int32Array } {
    const { graph, weights } = this;
    const builder = new FactorGraphBuilder();
    builder.addOffset(weights.offset);
    const kept = Int32Array.from(this.summedOut, (out, variable) =>
      out ? -1 : builder.addVariable(valueCount(graph, variable)),
    );
    const slotInputs = graph.slotVariable.map((variable, slot) => {
      if (kept[variable] < 0) return 0;
      const input = builder.is(kept[variable], slot - graph.slotStart[variable]);
      builder.addFeature(input, weights.slots[slot]);
      return input;
    });
    const copy = gateCopier(graph, builder, slotInputs);
    const add = ({ scope, values }: Table): void =>
      addTable(
        builder,
        scope.map((variable) => kept[variable]),
        scope.map((variable) => valueCount(graph, variable)),
        values,
      );
    const truth = new Float64Array(4);
    const addPair = (feature: number, scope: readonly number[]): void => {
      this.addFeature(feature, scope, truth.fill(0));
      const [one, other] = [builder.is(kept[scope[0]]), builder.is(kept[scope[1]])];
      builder.addOffset(truth[0]);
      builder.addFeature(one, truth[1] - truth[0]);
      builder.addFeature(other, truth[2] - truth[0]);
      builder.addFeature(builder.and([one, other]), truth[3] - truth[2] - truth[1] + truth[0]);
    };
    for (let feature = 0; feature < graph.featureCount; feature++) {
      if (this.usedFeature[feature]) continue;
      const scope = this.scopeOf(feature);
      if (graph.hard[feature]) builder.addHard(copy(feature));
      // As products, all features over the same two Booleans merge into one.
      else if (scope.length === 2 && tableSize(graph, scope) === 4) addPair(feature, scope);
      else builder.addFeature(copy(feature), weights.features[feature]);
    }
    for (const table of this.tables) add(table);
    return { core: builder.build(), kept };
  }

  /** In ascending order, or undefined if there are more than three. */
  private neighbours(variable: number): number[] | undefined {
    const { scopes, features } = this;
    const found: number[] = [];
    const meet = (other: number): boolean => other === variable || found.includes(other) || found.push(other) <= 3;
    for (let at = features.start[variable]; at < features.start[variable + 1]; at++) {
      const feature = features.items[at];
      if (this.usedFeature[feature]) continue;
      for (let read = scopes.start[feature]; read < scopes.start[feature + 1]; read++) {
        if (!meet(scopes.variables[read])) return undefined;
      }
    }
    for (const table of this.tablesOf[variable] ?? []) {
      if (this.tables.has(table) && !table.scope.every(meet)) return undefined;
    }
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }

  /**
   * Three neighbours leave a dearer feature behind. That pays if many will share it, if one of them goes next, or if the
   * variable would hold a neighbour still.
   */
  private isWorthwhile(variable: number, around: readonly number[]): boolean {
    if (around.length <= 1) return true;
    if (tableSize(this.graph, around) > MAX_ENTRIES) return false;
    const isHub = (other: number): boolean => this.features.start[other + 1] - this.features.start[other] >= HUB;
    const isTwin = (other: number): boolean =>
      this.neighbours(other)?.every((next) => next === variable || around.includes(next)) ?? false;
    const own = this.features.items.subarray(this.features.start[variable], this.features.start[variable + 1]);
    const isTight = (feature: number): boolean => Math.abs(this.weights.features[feature]) >= TIGHT;
    return around.length === 2 || around.every(isHub) || own.some(isTight) || around.some(isTwin);
  }

  private sumOut(variable: number, around: readonly number[]): void {
    const { graph, features } = this;
    const scope = [variable, ...around];
    const size = valueCount(graph, variable);
    const joint = new Float64Array(tableSize(graph, scope));
    for (let entry = 0; entry < joint.length; entry++)
      joint[entry] = this.weights.slots[graph.slotStart[variable] + (entry % size)];
    for (let at = features.start[variable]; at < features.start[variable + 1]; at++) {
      if (!this.usedFeature[features.items[at]]) this.addFeature(features.items[at], scope, joint);
      this.usedFeature[features.items[at]] = 1;
    }
    for (const table of this.tablesOf[variable] ?? []) {
      if (!this.tables.delete(table)) continue;
      const entries = projection(graph, scope, table.scope);
      for (let entry = 0; entry < joint.length; entry++) joint[entry] += table.values[entries[entry]];
    }
    const values = new Float64Array(joint.length / size);
    for (let row = 0; row < values.length; row++) values[row] = normalise(joint, row * size, (row + 1) * size);
    if (values.every((value) => value === -Infinity)) throw new InfeasibleError();
    const table = { scope: around, values };
    this.tables.add(table);
    for (const other of around) {
      this.tablesOf[other] ??= [];
      this.tablesOf[other].push(table);
    }
    this.summedOut[variable] = 1;
    this.buckets.push({ scope, conditional: joint });
  }

  private scopeOf(feature: number): number[] {
    const scope: number[] = [];
    for (let at = this.scopes.start[feature]; at < this.scopes.start[feature + 1]; at++)
      scope.push(this.scopes.variables[at]);
    return scope;
  }

  private addFeature(feature: number, scope: readonly number[], values: Float64Array): void {
    const { graph, assignment } = this;
    for (const variable of scope) assignment[variable] = 0;
    for (let entry = 0; entry < values.length; entry++) {
      const holds = gateHolds(graph, feature, assignment);
      if (graph.hard[feature]) values[entry] += holds ? 0 : -Infinity;
      else if (holds) values[entry] += this.weights.features[feature];
      for (let at = 0; at < scope.length && ++assignment[scope[at]] === valueCount(graph, scope[at]); at++)
        assignment[scope[at]] = 0;
    }
  }
}

/** Turns log-weights into probabilities in place, and returns the log of their sum. A forbidden row becomes uniform. */
function normalise(values: Float64Array, from: number, to: number): number {
  let top = -Infinity;
  for (let at = from; at < to; at++) top = Math.max(top, values[at]);
  let total = 0;
  for (let at = from; at < to; at++) {
    values[at] = top === -Infinity ? 1 : Math.exp(values[at] - top);
    total += values[at];
  }
  for (let at = from; at < to; at++) values[at] /= total;
  return top + Math.log(total);
}
