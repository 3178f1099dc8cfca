export * from "./database.js";
export * from "./fact-table.js";
export { Symbols } from "./symbols.js";
export * from "./tuple-set.js";
