// A long run as a page sees it: its status while it lasts, then its result or its fault.

import { batch, signal } from "@preact/signals";
import type { Services } from "../worker/main.js";
import type { Status } from "../worker/status.js";
import { Background } from "./background.js";

/** Runs one thing at a time in a worker of its own. */
export class Task<Name extends keyof Services, Result> {
  readonly running = signal(false);
  readonly status = signal<Status>();
  readonly result = signal<Result>();
  readonly fault = signal<Error>();
  readonly worker: Background<Name>;
  private runs = 0;

  constructor(service: Name) {
    this.worker = new Background(service, (status) => {
      this.status.value = status;
    });
  }

  /** Starts a run, in place of any other. */
  async start(work: (worker: Background<Name>) => Promise<Result>): Promise<void> {
    this.clear();
    const run = this.runs;
    this.running.value = true;
    try {
      const result = await work(this.worker);
      if (run === this.runs) this.result.value = result;
    } catch (error) {
      if (run === this.runs) this.fault.value = error as Error;
    }
    if (run === this.runs) this.running.value = false;
  }

  /** Ends any run and forgets the last. */
  clear(): void {
    this.runs++;
    this.worker.cancel();
    batch(() => {
      this.running.value = false;
      for (const state of [this.status, this.result, this.fault]) state.value = undefined;
    });
  }
}
