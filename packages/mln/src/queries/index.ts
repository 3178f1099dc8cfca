export * from "./explain.js";
export * from "./export.js";
export type { FormulaAnswer } from "./formulas.js";
export * from "./influences.js";
export * from "./markov-network.js";
export * from "./worlds.js";
