// The side of a job that runs on a worker thread.

import { type Endpoint, expose } from "comlink";
import type { AnyJob, JobHandler } from "./job.js";

export class Host {
  private readonly handlers = new Map<string, JobHandler<never, unknown>>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly jobs: readonly AnyJob[]) {}

  prepare(key: string, name: string, shared: unknown): Promise<void> {
    return this.inTurn(async () => {
      const job = this.jobs.find((candidate) => candidate.name === name);
      if (!job) throw new Error(`this worker has no job named ${name}`);
      this.handlers.set(key, await job.prepare(shared as never));
    });
  }

  /** `stop` is memory shared with the caller, whose first cell turns to 1 when the run should end early. */
  run(key: string, input: unknown, stop?: Int32Array): Promise<unknown> {
    const signal = stop && {
      get aborted(): boolean {
        return Atomics.load(stop, 0) === 1;
      },
    };
    return this.inTurn(() => (this.handlers.get(key) as JobHandler<never, unknown>)(input as never, signal));
  }

  forget(key: string): Promise<unknown> {
    return this.inTurn(() => this.handlers.delete(key));
  }

  /** Handlers reuse their buffers, so an asynchronous one must never overlap the next. */
  private inTurn<T>(step: () => T | Promise<T>): Promise<T> {
    const result = this.last.then(step, step);
    this.last = result;
    return result;
  }
}

/** Call this in a web worker's script to answer a pool. In Node, use `serveJobs` of the `/node` entry point. */
export function serveWebJobs(jobs: readonly AnyJob[], endpoint?: Endpoint): void {
  expose(new Host(jobs), endpoint);
}
