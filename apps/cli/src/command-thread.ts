// The entry point of the thread that runs the command.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { runProgram } from "./program.js";
import { Channel } from "./shell/channel.js";

const channel = new Channel(parentPort as MessagePort, workerData);
channel.exit(await runProgram(process.argv.slice(2), channel));
