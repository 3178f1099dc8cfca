export type * from "./backend.js";
export * from "./errors.js";
export * from "./factor-graph.js";
export { type PackedLists, packLists } from "./flip-index.js";
export * from "./flip-state.js";
export * from "./index-set.js";
export * from "./jobs.js";
export * from "./random.js";
export * from "./run.js";
