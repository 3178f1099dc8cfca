// Markov chains on a finite set of states, given by a matrix of transition probabilities.

import { Random } from "@markov-logic/graph";

type Matrix = readonly Float64Array[];

/** How far from 1 a distribution may sum, to allow for rounding. */
const SLACK = 1e-9;

/** A time-homogeneous Markov chain. States are numbered from 0. */
export class MarkovChain {
  readonly size: number;
  private readonly rows: Matrix;

  /** `transitions[i][j]` is the probability of going from state `i` to state `j`. */
  constructor(transitions: readonly ArrayLike<number>[]) {
    this.size = transitions.length;
    if (this.size === 0) throw new RangeError("a chain needs at least one state");
    this.rows = transitions.map((row, state) => this.distribution(row, `row ${state}`));
  }

  /** The distribution after `steps` steps from a state, or from a distribution over states. */
  after(steps: number, start: number | ArrayLike<number>): number[] {
    checkSteps(steps);
    let current = this.initial(start);
    // Squaring costs as much as one step for each state, so it pays only for long runs.
    let rest = steps;
    let power = this.rows;
    for (; rest > 2 * this.size; rest = Math.floor(rest / 2)) {
      if (rest % 2 === 1) current = advance(current, power);
      power = power.map((row, _, matrix) => advance(row, matrix));
    }
    for (; rest > 0; rest--) current = advance(current, power);
    return [...current];
  }

  /** Whether every state can be reached from every other. */
  isIrreducible(): boolean {
    return this.classOf(0).length === this.size;
  }

  /** The greatest common divisor of the lengths of all returns to `state`: 1 if aperiodic, 0 if it never returns. */
  period(state = 0): number {
    const members = this.classOf(this.checked(state));
    const distance = this.distances(state, false);
    let period = 0;
    for (const from of members) {
      for (const to of members)
        if (this.rows[from][to] > 0) period = gcd(period, Math.abs(distance[from] + 1 - distance[to]));
    }
    return period;
  }

  /** The distribution that a step leaves unchanged. Throws a `RangeError` if there is more than one. */
  stationary(): number[] {
    // Go to a state that cannot return, until there is none: that is a closed class.
    let state = 0;
    for (;;) {
      const back = this.distances(state, true);
      const next = this.distances(state, false).findLastIndex((distance, other) => distance >= 0 && back[other] < 0);
      if (next >= 0) state = next;
      else if (back.includes(-1))
        throw new RangeError("the chain has several closed classes, so no one stationary distribution");
      else break;
    }
    const members = this.classOf(state);
    const shares = reduceStates(members.map((from) => Float64Array.from(members, (to) => this.rows[from][to])));
    const result = Array<number>(this.size).fill(0);
    for (const [at, member] of members.entries()) result[member] = shares[at];
    return result;
  }

  /** A path of `steps` steps, starting state included. */
  simulate(steps: number, start: number | ArrayLike<number>, { seed }: { readonly seed?: number } = {}): number[] {
    checkSteps(steps);
    const random = Random.seeded(seed);
    const path = [random.weighted(this.initial(start), 0, this.size, 1)];
    for (let step = 0; step < steps; step++) path.push(random.weighted(this.rows[path[step]], 0, this.size, 1));
    return path;
  }

  private checked(state: number): number {
    if (!(Number.isInteger(state) && state >= 0 && state < this.size))
      throw new RangeError(`there is no state ${state}`);
    return state;
  }

  private initial(start: number | ArrayLike<number>): Float64Array {
    if (typeof start !== "number") return this.distribution(start, "the starting distribution");
    return new Float64Array(this.size).fill(1, this.checked(start), start + 1);
  }

  private distribution(given: ArrayLike<number>, name: string): Float64Array {
    const values = Float64Array.from(given);
    if (values.length !== this.size)
      throw new RangeError(`${name} has ${values.length} entries for ${this.size} states`);
    if (!values.every((value) => value >= 0)) throw new RangeError(`${name} has an entry that is not a probability`);
    const total = values.reduce((sum, value) => sum + value);
    if (!(Math.abs(total - 1) <= SLACK)) throw new RangeError(`${name} sums to ${total}, not 1`);
    return values;
  }

  /** The fewest steps from `state` to each other, or from each other to it, or -1. */
  private distances(state: number, backwards: boolean): Int32Array {
    const distance = new Int32Array(this.size).fill(-1);
    distance[state] = 0;
    const queue = [state];
    for (const near of queue) {
      for (let far = 0; far < this.size; far++) {
        if (distance[far] >= 0 || (backwards ? this.rows[far][near] : this.rows[near][far]) === 0) continue;
        distance[far] = distance[near] + 1;
        queue.push(far);
      }
    }
    return distance;
  }

  /** The states that `state` can reach and return from. */
  private classOf(state: number): number[] {
    const [out, back] = [this.distances(state, false), this.distances(state, true)];
    return [...out.keys()].filter((other) => out[other] >= 0 && back[other] >= 0);
  }
}

function checkSteps(steps: number): void {
  if (!(Number.isSafeInteger(steps) && steps >= 0)) throw new RangeError(`${steps} is not a number of steps`);
}

/** One step. The result is scaled to sum to 1, or rounding would grow with every squaring. */
function advance(distribution: Float64Array, matrix: Matrix): Float64Array {
  const next = new Float64Array(distribution.length);
  for (const [from, share] of distribution.entries()) {
    for (let to = 0; share > 0 && to < next.length; to++) next[to] += share * matrix[from][to];
  }
  return normalised(next);
}

function normalised(values: Float64Array): Float64Array {
  const total = values.reduce((sum, value) => sum + value);
  return values.map((value) => value / total);
}

/** Grassmann, Taksar and Heyman's state reduction, in place. It never subtracts, so rare transitions keep their digits. */
function reduceStates(matrix: Matrix): Float64Array {
  for (let last = matrix.length - 1; last > 0; last--) {
    const leaving = matrix[last].subarray(0, last).reduce((sum, value) => sum + value);
    for (let from = 0; from < last; from++) {
      matrix[from][last] /= leaving;
      for (let to = 0; to < last; to++) matrix[from][to] += matrix[from][last] * matrix[last][to];
    }
  }
  const shares = new Float64Array(matrix.length).fill(1, 0, 1);
  for (let state = 1; state < matrix.length; state++) {
    for (let from = 0; from < state; from++) shares[state] += shares[from] * matrix[from][state];
    // A drift can make one state astronomically likelier than the first.
    if (shares[state] > 1e100) shares.set(normalised(shares));
  }
  return normalised(shares);
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
