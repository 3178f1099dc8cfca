import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { confusionMatrix, precisionRecall, scoreBinary } from "../src/index.js";

const mean = (list) => list.reduce((sum, x) => sum + x, 0) / list.length;
// Few distinct probabilities, so most atoms tie with another.
const atoms = fc
  .array(fc.record({ p: fc.integer({ min: 0, max: 8 }).map((n) => n / 8), truth: fc.boolean() }), { maxLength: 40 })
  .filter((list) => list.some((a) => a.truth) && list.some((a) => !a.truth));
const score = (list, options?) =>
  scoreBinary(
    list.map((a) => a.p),
    list.map((a) => a.truth),
    options,
  );

describe("scores of probabilities", () => {
  it("gives the values of a worked example with a tie", () => {
    const scores = scoreBinary([0.9, 0.6, 0.6, 0.6, 0.2], [1, 0, 1, 0, 1]);
    expect(scores.aucPr).toBeCloseTo((1 + 2 / 4 + 3 / 5) / 3, 12);
    expect(scores.aucRoc).toBeCloseTo((2 + 1 + 0) / 6, 12);
    expect(scores.cll).toBeCloseTo(Math.log(0.9 * 0.4 * 0.6 * 0.4 * 0.2) / 5, 12);
    expect(scores.confusion).toEqual({ truePositives: 2, falsePositives: 2, falseNegatives: 1, trueNegatives: 0 });
    expect(scores).toMatchObject({ precision: 0.5, recall: 2 / 3, f1: 4 / 7, accuracy: 0.4 });
    expect(scores.calibration.expectedError).toBeCloseTo((0.1 + 0.8 + 0.8) / 5, 12);
    expect(scores.calibration.brier).toBeCloseTo((0.01 + 0.36 + 0.16 + 0.36 + 0.64) / 5, 12);
  });

  it("has an AUC-PR equal to the mean precision among the atoms ranked at or above each true one", () => {
    fc.assert(
      fc.property(atoms, (list) => {
        const precisionAt = ({ p }) => mean(list.filter((b) => b.p >= p).map((b) => Number(b.truth)));
        expect(score(list).aucPr).toBeCloseTo(mean(list.filter((a) => a.truth).map(precisionAt)), 12);
      }),
    );
  });

  it("has an AUC-ROC equal to the share of rightly ordered pairs, a tie counting half", () => {
    fc.assert(
      fc.property(atoms, (list) => {
        const pairs = list
          .filter((a) => a.truth)
          .flatMap((a) => list.filter((b) => !b.truth).map((b) => (1 + Math.sign(a.p - b.p)) / 2));
        expect(score(list).aucRoc).toBeCloseTo(mean(pairs), 12);
      }),
    );
  });

  it("counts decisions at any threshold", () => {
    fc.assert(
      fc.property(atoms, fc.constantFrom(0, 0.25, 0.5, 1), (list, threshold) => {
        const scores = score(list, { threshold });
        expect(scores.accuracy).toBeCloseTo(mean(list.map((a) => Number(a.p > threshold === a.truth))), 12);
        expect(scores.recall).toBeCloseTo(mean(list.filter((a) => a.truth).map((a) => Number(a.p > threshold))), 12);
      }),
    );
  });

  it("scores a constant prediction at the base rate, whatever the order", () => {
    expect(scoreBinary([0.3, 0.3, 0.3, 0.3], [1, 0, 0, 0])).toMatchObject({ aucPr: 0.25, aucRoc: 0.5 });
    expect(scoreBinary([0.3, 0.3, 0.3, 0.3], [0, 0, 0, 1])).toMatchObject({ aucPr: 0.25, aucRoc: 0.5 });
  });

  it("clamps a certain mistake unless told not to", () => {
    expect(scoreBinary([0], [true]).cll).toBe(Math.log(1e-4));
    expect(scoreBinary([0], [true], { clamp: 0 }).cll).toBe(-Infinity);
  });

  it("leaves the areas undefined with no true atom, and refuses what is no probability", () => {
    expect(scoreBinary([0.1], [false])).toMatchObject({ aucPr: Number.NaN, aucRoc: Number.NaN, f1: 0 });
    expect(() => scoreBinary([Number.NaN], [true])).toThrow(/not a probability/);
    expect(() => scoreBinary([0.5], [])).toThrow(/1 probabilities but 0/);
  });
});

describe("scores of labels", () => {
  it("tabulates actual against predicted", () => {
    const matrix = confusionMatrix(["b", "a", "a", "__proto__"], ["b", "b", "a", "a"]);
    expect(matrix.labels).toEqual(["__proto__", "a", "b"]);
    expect(matrix.counts).toEqual([
      [0, 1, 0],
      [0, 1, 1],
      [0, 0, 1],
    ]);
    expect(matrix.accuracy).toBe(0.5);
    expect(matrix.perLabel[2]).toEqual({ label: "b", support: 1, precision: 0.5, recall: 1, f1: 2 / 3 });
    expect(precisionRecall(0, 0, 0)).toEqual({ precision: 0, recall: 0, f1: 0 });
  });
});
