export { type Loss, type MinimizeOptions, type Minimum, minimize } from "./optimize/minimize.js";
export type { Penalty, PerWeight } from "./optimize/penalty.js";
