// A flip state at a temperature, with Metropolis and Hastings's test for moves of many flips.
//
// Its target is exp(beta × score − penalty × broken hard features). At the default, beta is 1 and the penalty infinite.

import { FlipState, type Random, type WeightedGraph } from "@markov-logic/graph";

/** A move that leaves a walker's target invariant. */
export interface Move {
  /** The most tries in one step that can be of use. */
  readonly limit: number;
  /** Says whether the state changed. */
  attempt(random: Random): boolean;
}

export class Walker {
  /** 1 for each variable that only a move of its own may change. */
  readonly reserved: Uint8Array;
  beta = 1;
  penalty = Infinity;
  /** The slots that the proposal so far has left, in order. */
  readonly left: number[] = [];
  private score = 0;
  private broken = 0;

  constructor(readonly state: FlipState) {
    this.reserved = new Uint8Array(state.graph.variableCount);
  }

  static on({ graph, weights }: WeightedGraph): Walker {
    return new Walker(new FlipState(graph, weights));
  }

  /** Opens a proposal. */
  begin(): void {
    this.left.length = 0;
    this.score = this.state.score;
    this.broken = this.state.broken.size;
  }

  /** Adds a flip to the proposal. */
  propose(slot: number): void {
    const old = this.state.current[this.state.graph.slotVariable[slot]];
    if (old === slot) return;
    this.left.push(old);
    this.state.flip(slot);
  }

  /** Tests the change since `begin`. `hastings` is the log of the chance of proposing its reverse over its own. */
  accepts(hastings: number, random: Random): boolean {
    const more = this.state.broken.size - this.broken;
    const logRatio = this.beta * (this.state.score - this.score) - (more === 0 ? 0 : this.penalty * more) + hastings;
    return logRatio >= 0 || Math.log(random.float()) < logRatio;
  }

  /** Keeps the proposal if it passes the test, or undoes it. */
  settle(hastings: number, random: Random): boolean {
    return this.accepts(hastings, random) ? this.left.length > 0 : this.undo();
  }

  /** Undoes the proposal, and returns false for the move to pass on. */
  undo(): false {
    for (let at = this.left.length - 1; at >= 0; at--) this.state.flip(this.left[at]);
    this.left.length = 0;
    return false;
  }
}
