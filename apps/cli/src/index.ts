// What the bundle offers the launcher. A package's code is evaluated only when a command first imports it.

export { runProgram } from "./program.js";

/** Answers a local pool or `mln worker`. */
export async function serveAllJobs(): Promise<void> {
  await import("./serve-jobs.js");
}
