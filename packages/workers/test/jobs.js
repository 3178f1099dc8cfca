// Jobs for the tests, and the script that their threads run.

import { appendFileSync } from "node:fs";
import { isMainThread, threadId, workerData } from "node:worker_threads";
import { serveJobs } from "../dist/node/index.js";

export class OddError extends Error {}

const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const record = (file, line) => file && appendFileSync(file, `${line}\n`);

export const scale = {
  name: "scale",
  prepare({ factors, ms = 0, log, fatal, odd }) {
    record(log, "prepared");
    return (input) => {
      record(log, `started ${input}`);
      if (input === fatal && workerData === "job thread") process.exit(1);
      if (input === odd) throw new OddError(`odd ${input}`);
      pause(ms);
      return { values: factors.map((factor) => factor * input), threadId };
    };
  },
};

export const untilStopped = {
  name: "until stopped",
  prepare: () => (input, signal) => {
    while (!signal.aborted) pause(2);
    return input;
  },
};

if (!isMainThread && workerData === "job thread") serveJobs([scale, untilStopped]);
