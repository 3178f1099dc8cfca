// Tjelmeland and Hegstad's mode jumping, with independent proposals: a region is redrawn whole from the marginals that
// earlier chains had in some other mode. Where many weak pulls make the modes, as in a dense network, such a product is
// close to the mode itself, so the jump works however high the barrier is.

import { type FactorGraph, featureScopes, findRoot, type Random, valueCount } from "@markov-logic/graph";
import { draw, type Move, type Walker } from "./walker.js";

/** Variables that change mode together. */
export interface Region {
  readonly variables: Int32Array;
  /** For each mode, the probability of each value of each variable in turn. */
  readonly modes: readonly Float64Array[];
}

/** Chains whose marginals are closer than this, as a root mean square, are in one mode. */
const SAME_MODE = 0.2;
const MAX_MODES = 16;
/** Every value keeps some chance, so that every jump can be reversed. */
const FLOOR = 1e-4;

/** From the slot marginals of chains that disagree: one region of all that differs, then its connected parts. */
export function findRegions(graph: FactorGraph, means: readonly Float64Array[], reserved: Uint8Array): Region[][] {
  const spread = new Float64Array(graph.variableCount);
  graph.slotVariable.forEach((variable, slot) => {
    const values = means.map((mean) => mean[slot]);
    if (!reserved[variable]) spread[variable] = Math.max(spread[variable], Math.max(...values) - Math.min(...values));
  });
  const differing = (least: number): number[] => [...spread.keys()].filter((variable) => spread[variable] > least);
  const whole = differing(0.02);
  const parts = connectedParts(graph, differing(0.3)).filter((part) => part.length > 1 && part.length < whole.length);
  return [[whole], parts]
    .map((sets) => sets.map((variables) => fit(graph, variables, means)).filter(({ modes }) => modes.length > 1))
    .filter((regions) => regions.length > 0);
}

function connectedParts(graph: FactorGraph, variables: readonly number[]): number[][] {
  const parent = new Int32Array(graph.variableCount).fill(-1);
  for (const variable of variables) parent[variable] = variable;
  const scopes = featureScopes(graph);
  for (let feature = 0; feature < graph.featureCount; feature++) {
    let root = -1;
    for (let at = scopes.start[feature]; at < scopes.start[feature + 1]; at++) {
      if (parent[scopes.variables[at]] < 0) continue;
      const other = findRoot(parent, scopes.variables[at]);
      if (root < 0) root = other;
      parent[other] = root;
    }
  }
  const parts = new Map<number, number[]>();
  for (const variable of variables) {
    const root = findRoot(parent, variable);
    if (!parts.has(root)) parts.set(root, []);
    parts.get(root)?.push(variable);
  }
  return [...parts.values()];
}

function fit(graph: FactorGraph, variables: readonly number[], means: readonly Float64Array[]): Region {
  const slots = variables.flatMap((variable) =>
    Array.from({ length: valueCount(graph, variable) }, (_, value) => graph.slotStart[variable] + value),
  );
  const groups: Float64Array[][] = [];
  for (const mean of means) {
    const distance = ([other]: Float64Array[]): number =>
      slots.reduce((sum, slot) => sum + (mean[slot] - other[slot]) ** 2, 0) / (2 * variables.length);
    const group = groups.find((members) => distance(members) < SAME_MODE ** 2);
    if (group) group.push(mean);
    else if (groups.length < MAX_MODES && slots.length > 0) groups.push([mean]);
  }
  const modes = groups.map((members) =>
    Float64Array.from(slots, (slot) => {
      const mean = members.reduce((sum, member) => sum + member[slot], 0) / members.length;
      return (1 - FLOOR) * mean + FLOOR / valueCount(graph, graph.slotVariable[slot]);
    }),
  );
  return { variables: Int32Array.from(variables), modes };
}

/** Jumps in one of `regions`, chosen at random. */
export function modeJump(walker: Walker, regions: readonly Region[]): Move {
  const { state } = walker;
  const { slotStart } = state.graph;
  const logModes = regions.map(({ modes }) => modes.map((mode) => mode.map(Math.log)));

  /** The log-probability of the region's present values under each mode. */
  const likelihoods = (index: number): number[] =>
    logModes[index].map((logs) => {
      let sum = 0;
      let at = 0;
      for (const variable of regions[index].variables) {
        sum += logs[at + state.current[variable] - slotStart[variable]];
        at += slotStart[variable + 1] - slotStart[variable];
      }
      return sum;
    });

  const attempt = (random: Random): boolean => {
    const index = random.below(regions.length);
    const { variables, modes } = regions[index];
    state.work += 100 + variables.length * (15 + 6 * modes.length);
    const before = likelihoods(index);
    const home = nearest(before);
    const mode = modes[(home + 1 + random.below(modes.length - 1)) % modes.length];
    walker.begin();
    let at = 0;
    for (const variable of variables) {
      const end = at + slotStart[variable + 1] - slotStart[variable];
      walker.propose(slotStart[variable] + draw(mode, at, end, 1, random) - at);
      at = end;
    }
    const after = likelihoods(index);
    return walker.settle(logSumWithout(before, nearest(after)) - logSumWithout(after, home), random);
  };
  return { limit: regions.length, attempt };
}

function nearest(likelihoods: readonly number[]): number {
  return likelihoods.indexOf(Math.max(...likelihoods));
}

function logSumWithout(logs: readonly number[], skipped: number): number {
  const rest = logs.filter((_, index) => index !== skipped);
  const top = Math.max(...rest);
  return top + Math.log(rest.reduce((sum, log) => sum + Math.exp(log - top), 0));
}
