import { expect, test } from "vitest";
import { verdict } from "../src/contest.js";
import { median } from "../src/measure.js";
import { marginalErrors } from "../src/quality.js";
import { ourArguments } from "../src/workloads.js";

const showing = (seconds, error) => ({ seconds, quality: [{ name: "error", value: error, better: "lower" }] });

test("a target is met only at equal or better quality", () => {
  expect(verdict(showing(1, 0.1), showing(20, 0.1), 20, 0.05)).toBe("met");
  expect(verdict(showing(1, 0.11), showing(200, 0.1), 20, 0.05)).toBe("missed: error");
  expect(verdict(showing(1.01, 0), showing(20, 0.1), 20, 0.05)).toBe("missed: time");
});

test("no target asks for less than Node's start plus a quarter of a second", () => {
  expect(verdict(showing(0.29, 0), showing(1, 0), 20, 0.05)).toBe("met (start-up floor)");
  expect(verdict(showing(0.31, 0), showing(1, 0), 20, 0.05)).toBe("missed: time");
});

test("an unanswered atom counts as wholly wrong", () => {
  const errors = marginalErrors(
    new Map([["P(A)", 0.75]]),
    new Map([
      ["P(A)", 0.5],
      ["P(B)", 0],
    ]),
  );
  expect(errors.map(({ value }) => value)).toEqual([0.625, 1]);
});

test("the median of an even count lies between the middle two", () => {
  expect([median([9, 1, 2]), median([10, 1, 2, 4])]).toEqual([2, 3]);
});

test("we are given the options that change Alchemy's problem, and not its method", () => {
  const workload = {
    task: "map",
    command: "infer -m -lazy",
    query: ["P", "Q"],
    files: { mln: "m.mln", evidence: "e.db" },
  };
  expect(ourArguments(workload, "out")).toBe("infer -i m.mln -q P,Q --map --dialect alchemy -e e.db -r out");
  expect(ourArguments({ ...workload, command: "infer -ms -mwsMaxSteps 9" }, "out")).not.toContain("--map");
});
