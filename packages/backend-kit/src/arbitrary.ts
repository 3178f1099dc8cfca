// Random factor graphs. The arrays are written directly, not through the builder, so that they hold everything the
// contract allows: repeated variables, constant gates, conjunctions, literals of either Boolean slot.

import { literal, type WeightedGraph } from "@markov-logic/graph";
import fc from "fast-check";

/** What the random graphs may hold. */
export interface GraphShape {
  /** Default 6. */
  readonly maxVariables?: number;
  /** Default 8. */
  readonly maxFeatures?: number;
  /** The largest magnitude of a weight. Default 2. */
  readonly maxWeight?: number;
  /** Whether some features are hard, which may leave no feasible state. Default true. */
  readonly hard?: boolean;
  /** Whether variables have from one to four values, and not always two. Default true. */
  readonly categorical?: boolean;
  /** Whether gates read other gates. Default true. */
  readonly nested?: boolean;
}

interface Gate {
  readonly inputs: readonly { readonly reads: number | Gate; readonly negated: boolean }[];
  readonly kind: "or" | "and" | "atMostOne" | "between";
  readonly bounds: readonly [number, number];
}

function gates(slotCount: number, depth: number): fc.Arbitrary<Gate> {
  const slot = fc.nat(slotCount - 1);
  const reads = depth === 0 ? slot : fc.oneof({ arbitrary: slot, weight: 5 }, gates(slotCount, depth - 1));
  return fc.record({
    inputs: fc.array(fc.record({ reads, negated: fc.boolean() }), { minLength: 1, maxLength: 4 }),
    kind: fc.constantFrom("or", "or", "and", "atMostOne", "between"),
    bounds: fc.tuple(fc.nat(4), fc.nat(4)),
  });
}

function boundsOf({ inputs, kind, bounds }: Gate): [number, number] {
  if (kind === "or") return [1, inputs.length];
  if (kind === "and") return [inputs.length, inputs.length];
  if (kind === "atMostOne") return [0, 1];
  const [a, b] = bounds.map((bound) => bound % (inputs.length + 1));
  return [Math.min(a, b), Math.max(a, b)];
}

function flatten(sizes: number[], features: { gate: Gate; hard: boolean }[]): WeightedGraph["graph"] {
  const slotStart = [0];
  for (const size of sizes) slotStart.push(slotStart[slotStart.length - 1] + size);
  const all = features.map(({ gate }) => gate);
  const inputStart = [0];
  const inputs: number[] = [];
  for (const gate of all) {
    for (const { reads, negated } of gate.inputs) {
      inputs.push(typeof reads === "number" ? literal(reads, negated) : ~literal(all.push(reads) - 1, negated));
    }
    inputStart.push(inputs.length);
  }
  return {
    variableCount: sizes.length,
    slotStart: Int32Array.from(slotStart),
    slotVariable: Int32Array.from(sizes.flatMap((size, v) => Array<number>(size).fill(v))),
    featureCount: features.length,
    gateCount: all.length,
    inputStart: Int32Array.from(inputStart),
    inputs: Int32Array.from(inputs),
    atLeast: Int32Array.from(all, (gate) => boundsOf(gate)[0]),
    atMost: Int32Array.from(all, (gate) => boundsOf(gate)[1]),
    hard: Uint8Array.from(features, ({ hard }) => Number(hard)),
  };
}

/** Random weighted factor graphs, by default small enough for `enumerate`. */
export function factorGraphs(shape: GraphShape = {}): fc.Arbitrary<WeightedGraph> {
  const { maxVariables = 6, maxFeatures = 8, maxWeight = 2, hard = true, categorical = true, nested = true } = shape;
  const size: fc.Arbitrary<number> = categorical ? fc.constantFrom(2, 2, 2, 2, 2, 3, 3, 4, 1) : fc.constant(2);
  const weight = fc.integer({ min: -100, max: 100 }).map((percent) => (maxWeight * percent) / 100);
  return fc.array(size, { minLength: 1, maxLength: maxVariables, size: "max" }).chain((sizes) => {
    const slotCount = sizes.reduce((sum, each) => sum + each);
    const feature = fc.record({
      gate: gates(slotCount, nested ? 2 : 0),
      hard: fc.nat(4).map((draw) => hard && draw === 4),
      weight,
    });
    return fc
      .record({
        features: fc.array(feature, { maxLength: maxFeatures, size: "max" }),
        slots: fc.array(weight, { minLength: slotCount, maxLength: slotCount }),
        offset: weight,
      })
      .map(({ features, slots, offset }) => ({
        graph: flatten(sizes, features),
        weights: { slots: Float64Array.from(slots), features: Float64Array.from(features, (f) => f.weight), offset },
      }));
  });
}
