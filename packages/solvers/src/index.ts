export { localSearch, maxWalkSat } from "./local-search/max-walk-sat.js";
