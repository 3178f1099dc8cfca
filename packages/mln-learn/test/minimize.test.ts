import fc from "fast-check";
import { expect, test } from "vitest";
import { minimize } from "../src/index.js";

const real = (low, high) => fc.integer({ min: 100 * low, max: 100 * high }).map((value) => value / 100);
const vector = (item, size) => fc.array(item, { minLength: size, maxLength: size });

const leastSquares = (rows, targets) => (weights, gradient) =>
  rows.reduce((total, row, r) => {
    const error = row.reduce((sum, value, i) => sum + value * weights[i], -targets[r]);
    for (const [i, value] of row.entries()) gradient[i] += error * value;
    return total + (error * error) / 2;
  }, 0);

/** Exact minimisation along one axis after another, which is slow and sure on a convex problem. */
function coordinateDescent({ rows, targets, start, l1, l2, mean, sign, fixed }) {
  const weights = [...start];
  for (let sweep = 0; sweep < 2000; sweep++) {
    for (const i of weights.keys()) {
      if (fixed[i]) continue;
      weights[i] = 0;
      const gradient = weights.map(() => 0);
      leastSquares(rows, targets)(weights, gradient);
      const pull = l2[i] * mean[i] - gradient[i];
      const curvature = rows.reduce((sum, row) => sum + row[i] ** 2, l2[i]);
      if (pull * sign[i] >= 0) weights[i] = (Math.sign(pull) * Math.max(Math.abs(pull) - l1[i], 0)) / curvature;
    }
  }
  return weights;
}

test("reaches the optimum under any mix of priors, signs and fixed weights", () => {
  const problem = fc.record({
    rows: vector(vector(real(-2, 2), 5), 6),
    targets: vector(real(-5, 5), 6),
    start: vector(real(-3, 3), 5),
    l1: vector(fc.constantFrom(0, 0.5, 4), 5),
    l2: vector(real(0.25, 2), 5),
    mean: vector(real(-1, 1), 5),
    sign: vector(fc.constantFrom(0, 1, -1), 5),
    fixed: vector(fc.constantFrom(0, 0, 0, 1), 5),
    curvature: fc.option(vector(real(0, 20), 5), { nil: undefined }),
  });
  fc.assert(
    fc.property(problem, (p) => {
      const found = minimize(leastSquares(p.rows, p.targets), p.start, { ...p, tolerance: 1e-12 });
      expect(found.converged).toBe(true);
      for (const [i, weight] of coordinateDescent(p).entries()) expect(found.weights[i]).toBeCloseTo(weight, 3);
    }),
  );
});

test("a preconditioner makes badly scaled weights easy", () => {
  const curvature = Array.from({ length: 200 }, (_, i) => 10 ** (i / 25));
  const loss = (weights, gradient) =>
    curvature.reduce((total, c, i) => {
      gradient[i] = c * (weights[i] - 1);
      return total + (c * (weights[i] - 1) ** 2) / 2;
    }, 0);
  const found = minimize(loss, new Float64Array(200), { curvature: () => curvature });
  expect(found.iterations).toBeLessThan(10);
  expect(found.weights[0]).toBeCloseTo(1, 6);
});

test("a signal ends the run with the best point so far", () => {
  const signal = { aborted: false };
  const values = [];
  const onProgress = ({ value }) => {
    signal.aborted = values.push(value) === 2;
  };
  const rows = [
    [1, 30, 0],
    [2, 1, 7],
    [0, 5, 1],
  ];
  const found = minimize(leastSquares(rows, [4, 5, 6]), [0, 0, 0], { signal, onProgress });
  expect(found).toMatchObject({ converged: false, iterations: 2, value: Math.min(...values) });
});
