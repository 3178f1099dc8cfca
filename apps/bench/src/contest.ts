// A contest is one problem run by us and by a peer, with both answers judged by the same code.

import { type Cost, type Invocation, measure } from "./measure.js";

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly better: "higher" | "lower";
}

export interface Entrant {
  /** Absent for a peer that is not installed, whose `recorded` cost then stands. */
  readonly invocation?: Invocation;
  readonly recorded?: Cost;
  /** Judges what the run wrote. */
  quality(): readonly Figure[] | Promise<readonly Figure[]>;
}

export interface Contest {
  readonly id: string;
  readonly peerName: string;
  /** How many times faster we mean to be. */
  readonly target: number;
  /** Writes whatever the two runs need into `scratch`. */
  enter(scratch: string): { readonly ours: Entrant; readonly peer: Entrant };
}

export interface Showing extends Cost {
  readonly quality: readonly Figure[];
  readonly recorded: boolean;
}

export async function compete(entrant: Entrant, runs: number): Promise<Showing> {
  const cost = entrant.invocation ? measure(entrant.invocation, runs) : (entrant.recorded as Cost);
  return { ...cost, quality: await entrant.quality(), recorded: !entrant.invocation };
}

/** No ratio asks for less than bare Node's start plus this. */
const FLOOR_SECONDS = 0.25;

/** Sums of the same weights in another order differ by about this much. */
const ROUNDING = 1e-9;

/** What falls short of the target, or "met". */
export function verdict(ours: Showing, peer: Showing, target: number, bareNodeSeconds: number): string {
  const misses = ours.quality.flatMap(({ name, value, better }, i) => {
    const lead = (better === "higher" ? 1 : -1) * (value - peer.quality[i].value);
    return lead >= -ROUNDING * Math.abs(value) ? [] : [name];
  });
  const fast = ours.seconds <= peer.seconds / target;
  if (!fast && ours.seconds > bareNodeSeconds + FLOOR_SECONDS) misses.unshift("time");
  if (misses.length > 0) return `missed: ${misses.join(", ")}`;
  return fast ? "met" : "met (start-up floor)";
}
