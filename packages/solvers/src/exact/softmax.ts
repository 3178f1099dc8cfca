import { pickByProbability, type Task } from "./task.js";

/** Solves a variable that no feature reads. */
export function solveAlone(task: Task, variable: number): number {
  const weights = task.weights.slots;
  const from = task.graph.slotStart[variable];
  const to = task.graph.slotStart[variable + 1];
  let best = from;
  for (let slot = from + 1; slot < to; slot++) if (weights[slot] > weights[best]) best = slot;
  const high = weights[best];
  if (task.goal === "map") {
    task.states[0][variable] = best - from;
    return high;
  }
  const out = task.goal === "marginals" ? task.slots : new Float64Array(to - from);
  const shift = task.goal === "marginals" ? 0 : from;
  let total = 0;
  for (let slot = from; slot < to; slot++) {
    out[slot - shift] = slot === best ? 1 : Math.exp(weights[slot] - high);
    total += out[slot - shift];
  }
  for (let slot = from; slot < to; slot++) out[slot - shift] /= total;
  for (const state of task.states) state[variable] = pickByProbability(out, 0, to - from, task.random());
  return high + Math.log(total);
}
