import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { threadPool } from "../src/node/index.js";
import { OddError, scale, untilStopped } from "./jobs.js";

const script = new URL("jobs.js", import.meta.url);
const worker = { workerData: "job thread" };
const eager = threadPool(script, { threads: 3, warmUp: 0, worker });
afterAll(() => eager.close());

const factors = Float64Array.of(1, 0.5);
const range = (n) => Array.from({ length: n }, (_, i) => i);
const values = (outputs) => outputs.map((output) => [...output.values]);
const threadsUsed = (outputs) => new Set(outputs.map((output) => output.threadId)).size;

test("outputs are those of a plain loop, round after round", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.integer(),
      fc.array(fc.array(fc.nat(), { maxLength: 40 }), { maxLength: 4 }),
      async (factor, rounds) => {
        const run = eager.open(scale, { factors: Float64Array.of(factor) });
        for (const inputs of rounds) expect(values(await run(inputs))).toEqual(inputs.map((input) => [factor * input]));
      },
    ),
  );
});

test("work is spread over every thread", async () => {
  expect(threadsUsed(await eager.open(scale, { factors, ms: 2 })(range(30)))).toBe(3);
});

test("work below the warm-up starts no thread", async () => {
  const pool = threadPool(script, { threads: 4, warmUp: 3600, worker });
  expect(threadsUsed(await pool.open(scale, { factors })(range(100)))).toBe(1);
});

test("a job that has outgrown the warm-up is shared", async () => {
  const pool = threadPool(script, { threads: 2, warmUp: 0.01, worker });
  expect(threadsUsed(await pool.open(scale, { factors, ms: 20 })(range(6)))).toBe(2);
  await pool.close();
});

test("a job that a thread had to forget is prepared again", async () => {
  const runners = range(6).map((factor) => eager.open(scale, { factors: [factor] }));
  for (const [factor, run] of [...runners.entries(), ...runners.entries()]) {
    expect(values(await run([1, 2, 3]))).toEqual([[factor], [2 * factor], [3 * factor]]);
  }
});

test("a thread that dies loses nothing", async () => {
  const pool = threadPool(script, { threads: 2, warmUp: 0, worker });
  expect(values(await pool.open(scale, { factors, fatal: 1 })(range(9)))).toEqual(range(9).map((i) => [i, i / 2]));
  await pool.close();
});

test("a job's error keeps its class wherever it ran", async () => {
  await expect(eager.open(scale, { factors, odd: 1 })(range(6))).rejects.toThrow(OddError);
});

test("a stop signal reaches the threads", async () => {
  let polls = 0;
  const signal = {
    get aborted() {
      return ++polls > 20;
    },
  };
  expect(await eager.open(untilStopped, {})(range(6), signal)).toEqual(range(6));
});
