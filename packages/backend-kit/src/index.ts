export * from "./arbitrary.js";
export * from "./enumerate.js";
export * from "./map-suite.js";
export * from "./marginal-suite.js";
export { ConformanceError, type SuiteOptions } from "./suite.js";
