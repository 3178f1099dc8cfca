export type * from "./backend.js";
export * from "./errors.js";
export * from "./factor-graph.js";
export * from "./jobs.js";
export * from "./run.js";
