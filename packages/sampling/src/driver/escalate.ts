// Chooses the sampler by watching it. Plain Gibbs comes first. If chains from awkward starts do not meet, or are slow,
// moves of many variables are added, among them jumps between the modes that those chains found. Then comes parallel
// tempering. Each gets a trial, and the rest of the budget goes to whichever promises to finish soonest.
//
// Invariant: jumps are judged on fresh starts that had no part in designing them, so a mode that they do not know shows
// up as a chain that will not join the others.

import { type Assignment, Random, valueCount } from "@markov-logic/graph";
import { reservedBy } from "../kernels/gibbs.js";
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

interface Contender {
  readonly method: string;
  readonly chains: Chains;
  outcome: Outcome;
}

/** Plain Gibbs is trusted if its chains meet within this many sweeps. */
const PLAIN_SWEEPS = 100;
/** The same for partitions and matchings, whose chains never coalesce and so meet only on average. */
const BLOCKED_SWEEPS = 2000;
/** The sweeps that a fresh start gets to fall into its own mode, before any jump may pull it out. */
const SCOUTING_SWEEPS = 12;
/** The fewest sweeps after which chains that have not met are given up on. */
const FEW_SWEEPS = 27;
const JUMPING_ATTEMPTS = 2;
/** Tempering is begun only if the budget has room for this many steps at one temperature. */
const TEMPERING_STEPS = 5000;
/** A stronger sampler is tried only if the best so far needs more than this share of the budget. */
const WORTH_MOVES = 1 / 10;
const WORTH_TEMPERING = 1 / 3;
/** Nor is one tried if the best takes at most this many times the steps of independent draws. */
const EFFICIENT = 8;

/** Runs one plan to the end. */
export function* sampleWith(plan: Plan, goal: Goal, budget: number): Rounds<Run> {
  const starts = dispersedStarts(plan, Random.seeded(goal.seed), budget / 50, true, goal.signal);
  const chains = new Chains(plan, starts.states, goal, 0);
  yield* chains.warmUp(Infinity, starts.feasible > 0 ? budget / 5 : 0);
  const outcome = starts.feasible > 0 ? yield* chains.sample(budget) : yield* guess(chains);
  return { ...outcome, method: plan.kernel, work: starts.work + chains.work };
}

/** With no feasible state to start from, there is only a guess, and it says so. */
function* guess(chains: Chains): Rounds<Outcome> {
  const outcome = yield* chains.sample(0);
  outcome.summary.errors.fill(0.5);
  return { ...outcome, workLeft: Infinity };
}

/** Tries stronger and stronger samplers until one converges or `budget` is spent. */
export function escalate(target: Omit<Plan, "kernel">, goal: Goal, budget: number): Rounds<Run> {
  return new Escalation({ ...target, kernel: "gibbs" }, goal, budget).run();
}

class Escalation {
  private readonly spenders: { readonly work: number }[] = [];
  /** From the weakest sampler to the strongest. */
  private contenders: Contender[] = [];
  /** Where chains of plain Gibbs have been seen to stay. */
  private readonly positions: Float64Array[] = [];
  private feasible = 0;

  constructor(
    private readonly plain: Plan,
    private readonly goal: Goal,
    private readonly budget: number,
  ) {}

  *run(): Rounds<Run> {
    const scouts = yield* this.scout(reservedBy(this.plain).includes(1) ? BLOCKED_SWEEPS : PLAIN_SWEEPS);
    if (this.feasible === 0) return { ...(yield* guess(scouts)), method: "gibbs", work: this.spent };
    // Copies of a few hard-won starts would agree for no good reason, unless the hard features can melt.
    const dispersed = this.feasible >= 0.5;
    if (scouts.met && dispersed) yield* this.enter("gibbs", scouts);
    let last = scouts;
    if (dispersed && (yield* this.needsMore(WORTH_MOVES))) last = yield* this.tryMoves(scouts);
    if ((yield* this.needsMore(WORTH_TEMPERING)) && this.budget - this.spent > TEMPERING_STEPS * last.pace) {
      const chains = this.open({ ...this.moving(this.regions()), kernel: "tempering" }, last.ends());
      const hasRival = (this.best()?.outcome.workLeft ?? Infinity) < 3 * this.budget;
      yield* chains.warmUp(Infinity, this.budget / (hasRival ? 16 : 4));
      yield* this.enter("tempering", chains);
    }
    const unproven = this.contenders.length === 0 && !dispersed;
    if (this.contenders.length === 0) yield* this.enter("gibbs", scouts);
    // Chains that are stuck gain little from more of the same, unless they are tempered.
    yield* this.race(
      ({ outcome, method }) => outcome.workLeft < Infinity || method === "tempering" || this.spent < this.budget / 4,
    );
    const { outcome, method } = this.best() as Contender;
    return { ...outcome, ...(unproven && { workLeft: Infinity }), method, work: this.spent };
  }

  private get spent(): number {
    return this.spenders.reduce((sum, { work }) => sum + work, 0);
  }

  private open(plan: Plan, starts: readonly Assignment[]): Chains {
    const chains = new Chains(plan, starts, this.goal, this.spenders.length);
    this.spenders.push(chains);
    return chains;
  }

  /** Runs plain Gibbs from fresh starts. */
  private *scout(sweeps: number): Rounds<Chains> {
    const { plain, goal, budget, spenders } = this;
    // A search for the best state is worth its time where hard features, or the last chains, point to many modes.
    const searching = spenders.length > 0 || plain.graph.hard.includes(1);
    const starts = dispersedStarts(
      plain,
      Random.seeded(goal.seed, spenders.length),
      budget / 100,
      searching,
      goal.signal,
    );
    spenders.push(starts);
    this.feasible = starts.feasible;
    const scouts = this.open(plain, starts.states);
    // A large graph needs a larger share of the budget for the few sweeps that any chains take to meet.
    yield* scouts.warmUp(Math.min(sweeps, FEW_SWEEPS), starts.feasible > 0 ? budget / 4 : 0);
    const hopeful = starts.feasible > 0 && !scouts.met && scouts.memory < sweeps && scouts.work < budget / 30;
    if (hopeful && !goal.signal?.aborted) yield* scouts.warmUp(sweeps, budget / 20);
    this.positions.push(...scouts.positions());
    return scouts;
  }

  private regions(): Region[][] {
    return findRegions(this.plain.graph, this.positions, reservedBy(this.plain));
  }

  private moving(jumps: Region[][]): Plan {
    return { ...this.plain, repairs: true, clusters: true, jumps };
  }

  private *tryMoves(first: Chains): Rounds<Chains> {
    // Many modes seen suggest more unseen, and jumps among the known ones would only hide that.
    const isSimple = ({ variables, modes }: Region): boolean =>
      modes.length <= valueCount(this.plain.graph, variables[0]) + 1;
    let chains = first;
    for (let attempt = 0; attempt < JUMPING_ATTEMPTS && !this.goal.signal?.aborted; attempt++) {
      const jumps = this.regions()
        .map((regions) => regions.filter(isSimple))
        .filter((regions) => regions.length > 0);
      if (attempt > 0 && (jumps.length === 0 || this.spent > this.budget / 4)) break;
      const scouts = yield* this.scout(SCOUTING_SWEEPS);
      chains = this.open(this.moving(jumps), (this.feasible > 0 ? scouts : first).ends());
      yield* chains.warmUp(Infinity, this.budget / 40);
      if (chains.met) break;
    }
    if (chains !== first) yield* this.enter("gibbs with cluster moves", chains);
    return chains;
  }

  /** Gives a sampler its trial. */
  private *enter(method: string, chains: Chains): Rounds<void> {
    const outcome = yield* chains.sample(chains.work + this.budget - this.spent, chains.work + this.budget / 50);
    this.contenders.push({ method, chains, outcome });
  }

  /** The contender nearest to finishing, of those that no stronger one contradicts. */
  private best(): Contender | undefined {
    this.contenders = this.contenders.filter(
      ({ outcome }, at, all) => !all.slice(at + 1).some((later) => contradicts(later.outcome, outcome)),
    );
    return this.contenders.toReversed().sort((a, b) => a.outcome.workLeft - b.outcome.workLeft || 0)[0];
  }

  /** Runs the best contender, a slice of the budget at a time, while it is `worthwhile`. */
  private *race(worthwhile: (contender: Contender) => boolean): Rounds<void> {
    for (let best = this.best(); best && worthwhile(best); best = this.best()) {
      const { chains, outcome } = best;
      const left = this.budget - this.spent;
      if (outcome.workLeft === 0 || !chains.canAfford(left) || this.goal.signal?.aborted) return;
      best.outcome = yield* chains.sample(chains.work + left, chains.work + this.budget / 50);
    }
  }

  /** Carries on with a sampler that is doing well, and says whether there is then cause to try another. */
  private *needsMore(share: number): Rounds<boolean> {
    yield* this.race(({ outcome }) => outcome.workLeft < share * this.budget || outcome.slowdown < EFFICIENT);
    return this.best()?.outcome.workLeft !== 0 && this.spent < this.budget && !this.goal.signal?.aborted;
  }
}

function contradicts({ summary: one }: Outcome, { summary: other }: Outcome): boolean {
  return one.means.some(
    (mean, at) => Math.abs(mean - other.means[at]) > 0.01 + 6 * Math.hypot(one.errors[at], other.errors[at]),
  );
}
