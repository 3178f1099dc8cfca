// The script of every thread: the one that runs the command, which is given the shared flags, and those that run jobs.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { Channel } from "../shell/channel.js";
import { loadBundle } from "./bundle.js";

const { program } = loadBundle();
if (workerData === undefined) {
  program.serveAllJobs();
} else {
  const channel = new Channel(parentPort as MessagePort, workerData);
  program.runProgram(process.argv.slice(2), channel).then((status) => channel.exit(status));
}
