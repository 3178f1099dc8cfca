// Chooses the sampler by watching it. Plain Gibbs comes first. If chains from awkward starts do not meet, moves of many
// variables are added, among them jumps between the modes that those chains found. Last comes parallel tempering.
//
// Invariant: every attempt is judged on fresh starts that had no part in designing it, so a mode that the jumps do not
// know shows up as a chain that will not join the others.

import { Random, valueCount } from "@markov-logic/graph";
import type { Plan } from "../kernels/kernel.js";
import { findRegions, type Region } from "../moves/mode-jump.js";
import { Chains, type Goal, type Outcome } from "./chains.js";
import type { Rounds } from "./job.js";
import { dispersedStarts } from "./starts.js";

/** How a run ended, and by which sampler. */
export interface Run extends Outcome {
  readonly method: string;
  readonly work: number;
}

/** Plain Gibbs is trusted if its chains meet within this many sweeps. */
const PLAIN_SWEEPS = 100;
/** The sweeps that a fresh start gets to fall into its own mode, before any jump may pull it out. */
const SCOUTING_SWEEPS = 12;
const MOVING_ATTEMPTS = 2;
/** Tempering is begun only if the budget has room for this many steps of one chain at one temperature. */
const TEMPERING_STEPS = 10_000;

/** Runs one plan to the end. */
export function* sampleWith(plan: Plan, goal: Goal, budget: number): Rounds<Run> {
  const starts = dispersedStarts(plan, Random.seeded(goal.seed), budget / 50, true, goal.signal);
  const chains = new Chains(plan, starts.states, goal, []);
  yield* chains.warmUp(Infinity, budget / 5);
  const outcome = starts.feasible > 0 ? yield* chains.sample(budget) : yield* guess(chains);
  return { ...outcome, method: plan.kernel, work: starts.work + chains.work };
}

/** With no feasible state to start from, there is only a guess, and it says so. */
function* guess(chains: Chains): Rounds<Outcome> {
  const { summary } = yield* chains.sample(0);
  return { summary: { ...summary, errors: summary.errors.fill(0.5) }, verdict: "stuck" };
}

/** Runs stronger and stronger samplers until one converges or `budget` is spent. */
export function* escalate(target: Omit<Plan, "kernel">, goal: Goal, budget: number): Rounds<Run> {
  const plain: Plan = { ...target, kernel: "gibbs" };
  const { graph } = plain;
  const spenders: { readonly work: number }[] = [];
  const spent = (): number => spenders.reduce((sum, { work }) => sum + work, 0);
  const finish = (outcome: Outcome, method: string): Run => ({ ...outcome, method, work: spent() });
  const open = (plan: Plan, states: readonly Int32Array[]): Chains => {
    const chains = new Chains(plan, states, goal, [spenders.length]);
    spenders.push(chains);
    return chains;
  };
  /** The work that `chains` may reach. */
  const room = (chains: Chains): number => chains.work + budget - spent();
  const isFinal = ({ verdict }: Outcome, chains: Chains): boolean =>
    verdict === "converged" || goal.signal?.aborted === true || budget - spent() < 100 * chains.pace;
  let feasible = 0;
  function* scout(sweeps: number): Rounds<Chains> {
    // A search for the best state is worth its time where hard features, or the last chains, point to many modes.
    const searching = spenders.length > 0 || graph.hard.includes(1);
    const starts = dispersedStarts(
      plain,
      Random.seeded(goal.seed, spenders.length),
      budget / 100,
      searching,
      goal.signal,
    );
    spenders.push(starts);
    feasible = starts.feasible;
    const scouts = open(plain, starts.states);
    yield* scouts.warmUp(sweeps, budget / 20);
    return scouts;
  }

  let chains = yield* scout(PLAIN_SWEEPS);
  if (feasible === 0) return finish(yield* guess(chains), "gibbs");
  // Copies of a few hard-won starts would agree for no good reason.
  const dispersed = feasible >= 0.5;
  if ((chains.met && dispersed) || goal.signal?.aborted) {
    const outcome = yield* chains.sample(room(chains), budget / 30);
    if (isFinal(outcome, chains)) return finish(outcome, "gibbs");
  }

  const positions = chains.positions();
  const reserved = new Uint8Array(graph.variableCount);
  for (const { pairs } of plain.partitions ?? [])
    for (const slot of pairs) if (slot >= 0) reserved[graph.slotVariable[slot]] = 1;
  const moving = (jumps: Region[][]): Plan => ({ ...plain, repairs: true, clusters: true, jumps });
  // Many modes seen suggest more unseen, and jumps among the known ones would only hide that.
  const isSimple = ({ variables, modes }: Region): boolean => modes.length <= valueCount(graph, variables[0]) + 1;
  let starts = chains.ends();
  for (let attempt = 0; attempt < MOVING_ATTEMPTS && dispersed && !goal.signal?.aborted; attempt++) {
    const jumps = findRegions(graph, positions, reserved)
      .map((regions) => regions.filter(isSimple))
      .filter((regions) => regions.length > 0);
    if (attempt > 0 && (jumps.length === 0 || spent() > budget / 3)) break;
    const scouts = yield* scout(SCOUTING_SWEEPS);
    if (feasible > 0) starts = scouts.ends();
    positions.push(...scouts.positions());
    chains = open(moving(jumps), starts);
    yield* chains.warmUp(Infinity, budget / 50);
    if (!chains.met) continue;
    const outcome = yield* chains.sample(room(chains), budget / 20);
    if (isFinal(outcome, chains)) return finish(outcome, "gibbs with cluster moves");
    break;
  }

  if (!goal.signal?.aborted && budget - spent() > TEMPERING_STEPS * chains.pace) {
    const tempered = open({ ...moving(findRegions(graph, positions, reserved)), kernel: "tempering" }, starts);
    yield* tempered.warmUp(Infinity, room(tempered) / 4);
    return finish(yield* tempered.sample(room(tempered)), "tempering");
  }
  // Chains that are stuck gain little from more of the same.
  const outcome = yield* chains.sample(room(chains), chains.work + budget / 10);
  const trusted = dispersed || outcome.verdict !== "converged";
  return finish(trusted ? outcome : { ...outcome, verdict: "slow" }, "gibbs with cluster moves");
}
