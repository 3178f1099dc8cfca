import type { Job } from "@markov-logic/graph";
import { chainJob } from "./driver/job.js";

export * from "./marginals.js";
export * from "./persistent-chains.js";

/** The jobs that an executor must know to spread this package's work. */
export const jobs: readonly Job<never, never, unknown>[] = [chainJob];
