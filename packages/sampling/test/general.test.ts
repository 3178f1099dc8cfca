import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  estimateFromChains,
  expectation,
  importanceSample,
  integrate,
  MarkovChain,
  metropolisHastings,
  Random,
} from "../src/index.js";

const expectCovers = ({ mean, standardError }, truth) => expect(Math.abs(mean - truth)).toBeLessThan(5 * standardError);
const expectClose = (found, truth) => expect(found).toEqual(truth.map((value) => expect.closeTo(value, 9)));

describe("a finite Markov chain", () => {
  const matrices = fc.integer({ min: 1, max: 5 }).chain((size) => {
    const row = fc
      .array(fc.constantFrom(0, 0, 1, 2), { minLength: size, maxLength: size })
      .filter((counts) => counts.some(Boolean));
    const scaled = row.map((counts) =>
      counts.map((count) => count / counts.reduce((sum: number, each) => sum + each, 0)),
    );
    return fc.array(scaled, { minLength: size, maxLength: size });
  });
  /** The distributions after 0 to `steps` steps, one step at a time. */
  const walk = (matrix, start, steps) => {
    const all = [matrix.map((_, state) => Number(state === start))];
    for (let step = 0; step < steps; step++) {
      all.push(matrix.map((_, to) => all[step].reduce((sum, share, from) => sum + share * matrix[from][to], 0)));
    }
    return all;
  };

  test("agrees with stepping one at a time on distributions, reach and period", () => {
    fc.assert(
      fc.property(matrices, fc.nat(40), (matrix, steps) => {
        const chain = new MarkovChain(matrix);
        const walks = matrix.map((_, start) => walk(matrix, start, 40));
        const reaches = (from, to) => walks[from].some((shares) => shares[to] > 0);
        expectClose(chain.after(steps, 0), walks[0][steps]);
        expect(chain.isIrreducible()).toBe(matrix.every((_, state) => reaches(0, state) && reaches(state, 0)));
        const returns = walks[0].flatMap((shares, length) => (length > 0 && shares[0] > 0 ? [length] : []));
        const period = [5, 4, 3, 2, 1].find((divisor) => returns.every((length) => length % divisor === 0));
        expect(chain.period(0)).toBe(returns.length === 0 ? 0 : period);
        if (matrix.some((_, to) => matrix.every((_, from) => reaches(from, to))))
          expectClose(chain.after(1, chain.stationary()), chain.stationary());
        else expect(() => chain.stationary()).toThrow(/closed classes/);
      }),
      { numRuns: 300 },
    );
  });

  test("keeps the digits of rare transitions and of very long runs", () => {
    const chain = new MarkovChain([
      [1, 1e-18],
      [3e-18, 1],
    ]);
    expectClose(chain.stationary(), [0.75, 0.25]);
    expectClose(
      new MarkovChain([
        [0.9, 0.1],
        [0.3, 0.7],
      ]).after(1e15, 1),
      [0.75, 0.25],
    );
  });

  test("simulates paths that spend the stationary share of time in each state", () => {
    const chain = new MarkovChain([
      [0.9, 0.1],
      [0.3, 0.7],
    ]);
    expectCovers(estimateFromChains([0, 1, 2, 3].map((seed) => chain.simulate(5000, [0.75, 0.25], { seed }))), 0.25);
  });

  test("names the row that is not a distribution", () => {
    expect(
      () =>
        new MarkovChain([
          [1, 0],
          [0.5, 0.6],
        ]),
    ).toThrow("row 1 sums to 1.1, not 1");
    expect(() => new MarkovChain([[1, 0], [1]])).toThrow("row 1 has 1 entries");
  });
});

describe("Monte Carlo estimates", () => {
  test("have the standard error of a mean, even far from zero", () => {
    const found = expectation((random) => 1e9 + random.normal());
    expectCovers(found, 1e9);
    expect(Math.abs(found.standardError * 100 - 1)).toBeLessThan(5 / Math.sqrt(2 * 10_000));
  });

  test("integrate over a box", () => {
    expectCovers(
      integrate(
        ([x, y]) => x * x * y,
        [
          [0, 3],
          [1, 2],
        ],
      ),
      13.5,
    );
  });

  test("by importance sampling give a mean and a normaliser under huge log-weights", () => {
    const found = importanceSample({
      propose: (random) => 2 * random.normal(),
      logWeight: (x) => 5000 - (x - 1) ** 2 / 2 + x ** 2 / 8 + Math.log(2),
      value: (x) => x,
    });
    expectCovers(found, 1);
    expectCovers({ mean: found.logNormaliser, standardError: found.logNormaliserError }, 5000);
    expect(found.effectiveSamples).toBeLessThan(10_000);
  });
});

describe("Metropolis-Hastings", () => {
  test("corrects for a lopsided proposal", () => {
    const run = metropolisHastings({
      start: (_, chain) => 0.1 * 4 ** chain,
      logDensity: (x) => 2 * Math.log(x) - x,
      propose: (x, random) => x * Math.exp(random.normal()),
      logProposal: (from, to) => -(Math.log(to / from) ** 2) / 2 - Math.log(to),
    });
    const found = run.estimate((x) => x);
    expectCovers(found, 3);
    expect(found.rHat).toBeLessThan(1.01);
  });

  test("shows chains in different modes by R-hat and by its error", () => {
    const run = metropolisHastings({
      start: (_, chain) => (chain === 0 ? -20 : 20),
      logDensity: (x) => -((Math.abs(x) - 20) ** 2),
      propose: (x, random) => x + random.normal(),
    });
    const found = run.estimate((x) => x);
    expect(found.rHat).toBeGreaterThan(2);
    expectCovers(found, 0);
  });

  test("finds the effective size of an autoregressive series", () => {
    const chains = Array.from({ length: 32 }, (_, chain) => {
      const random = Random.seeded(chain);
      let x = 0;
      return Array.from({ length: 4000 }, () => {
        x = 0.8 * x + random.normal();
        return x;
      });
    });
    // The variance comes from 256 batches, so its relative error is the square root of 2 / 255.
    const ratio = estimateFromChains(chains).effectiveSamples / ((32 * 4000 * (1 - 0.8)) / (1 + 0.8));
    expect(Math.abs(ratio - 1)).toBeLessThan(5 * Math.sqrt(2 / 255));
  });
});
