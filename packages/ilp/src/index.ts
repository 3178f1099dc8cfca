export { ilp, relaxation } from "./backend.js";
export { loadHighs } from "./highs.js";
