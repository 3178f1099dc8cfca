// Seeded random numbers: Blackman and Vigna's xoroshiro128+, from pure-rand. Seeds and stream numbers are hashed into
// the whole state, since neighbouring raw seeds give correlated first draws.

import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

/** A generator's position, as plain data that can cross to a worker. */
export type RandomState = readonly number[];

const TWO_TO_32 = 2 ** 32;

/** A repeatable stream of random numbers. */
export class Random {
  private constructor(private readonly generator: RandomGenerator) {}

  /** Streams that differ in the seed or in any of the `stream` integers are independent. */
  static seeded(seed = 0, ...stream: readonly number[]): Random {
    const state = [1, 2, 3, 4].map((lane) => {
      let hash = scramble(lane);
      for (const part of [seed, ...stream])
        hash = scramble(scramble(hash ^ part) + Math.floor(part / TWO_TO_32) + lane);
      return hash;
    });
    // The state of all zeros would repeat for ever.
    state[0] |= 1;
    return Random.from(state);
  }

  /** Resumes from what `state` returned. */
  static from(state: RandomState): Random {
    return new Random(xoroshiro128plusFromState(state));
  }

  state(): RandomState {
    return this.generator.getState();
  }

  /** Uniform on 2³² points strictly between 0 and 1, so its logarithm is finite. */
  float(): number {
    return (this.generator.next() + 0.5) / TWO_TO_32 + 0.5;
  }

  /** A uniform integer from 0 up to, but excluding, `bound`. */
  below(bound: number): number {
    return (this.float() * bound) | 0;
  }

  /** An index from `from` up to `to`, in proportion to `weights`, of which `total` is the sum and some are positive. */
  weighted(weights: ArrayLike<number>, from: number, to: number, total: number): number {
    let rest = total * this.float();
    let chosen = from;
    for (let at = from; at < to && rest > 0; at++) {
      if (weights[at] > 0) chosen = at;
      rest -= weights[at];
    }
    return chosen;
  }

  /** A standard normal draw, by Box and Muller's transform. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(this.float())) * Math.cos(2 * Math.PI * this.float());
  }

  /** Puts `items` in uniformly random order, in place. */
  shuffle<Item>(items: { length: number; [index: number]: Item }): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }
}

/** A bijection on 32-bit integers in which every input bit affects every output bit (MurmurHash3's finaliser). */
export function scramble(value: number): number {
  let hash = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
