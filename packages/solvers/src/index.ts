export * from "./exact/backend.js";
export * from "./exact/solver.js";
export { localSearch, maxWalkSat } from "./local-search/max-walk-sat.js";
