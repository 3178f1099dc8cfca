import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { queueOption } from "../shell/command.js";
import { serveQueue } from "../shell/executors.js";
import type { CommonOptions, Session } from "../shell/session.js";

export function define(command: Command): void {
  command.addOption(queueOption("the Valkey or Redis server whose jobs to run").makeOptionMandatory());
}

export async function run(session: Session, { queue, threads }: CommonOptions): Promise<undefined> {
  const worker = await serveQueue(queue as string, threads, (line) => session.note(line));
  session.note(`serving ${worker.address}`);
  session.run.onProgress({ phase: "" });
  while (!session.run.signal.aborted) await sleep(100);
  await worker.close();
}
