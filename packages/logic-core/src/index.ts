export * from "./database/index.js";
export * from "./errors.js";
export type * from "./model.js";
export type * from "./syntax.js";
