// The caller's handle on one worker thread: what it has prepared, what it is doing and whether it still lives.

import { type Endpoint, type Remote, wrap } from "comlink";
import type { Host } from "./host.js";

/** What differs between a Node thread and a web worker. */
export interface Link {
  readonly endpoint: Endpoint;
  onFailure(listener: (error: Error) => void): void;
  /** Whether the thread should keep the process alive. */
  hold?(busy: boolean): void;
  terminate(): unknown;
}

/** Prepared jobs can hold a whole ground network, so a thread keeps only the latest few. */
const MAX_PREPARED = 3;

export class Thread {
  alive = true;
  private readonly host: Remote<Host>;
  private readonly prepared = new Map<string, Promise<void>>();
  private readonly waiting = new Set<(error: Error) => void>();

  constructor(private readonly link: Link) {
    this.host = wrap<Host>(link.endpoint);
    link.onFailure((error) => this.fail(error));
    link.hold?.(false);
  }

  /** Calls that the thread has not answered yet. */
  get load(): number {
    return this.waiting.size;
  }

  /** The preparation under `key`, if the thread still keeps it. */
  preparation(key: string): Promise<void> | undefined {
    return this.prepared.get(key);
  }

  prepare(key: string, name: string, shared: unknown): Promise<void> {
    if (this.prepared.size === MAX_PREPARED) {
      const [oldest] = this.prepared.keys();
      this.prepared.delete(oldest);
      this.host.forget(oldest);
    }
    const preparation = this.watch(this.host.prepare(key, name, shared));
    this.prepared.set(key, preparation);
    return preparation;
  }

  run(key: string, input: unknown, stop?: Int32Array): Promise<unknown> {
    return this.watch(this.host.run(key, input, stop));
  }

  async close(): Promise<void> {
    this.fail(new Error("the worker was closed"));
    await this.link.terminate();
  }

  /** A dead thread never answers, so its calls are rejected from this side. */
  private watch<T>(call: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (!this.alive) return reject(new Error("the worker has ended"));
      const settle =
        <V>(finish: (value: V) => void) =>
        (value: V): void => {
          this.waiting.delete(abandon);
          this.link.hold?.(this.waiting.size > 0);
          finish(value);
        };
      const abandon = settle<Error>(reject);
      this.waiting.add(abandon);
      this.link.hold?.(true);
      call.then(settle(resolve), abandon);
    });
  }

  private fail(error: Error): void {
    this.alive = false;
    for (const abandon of this.waiting) abandon(error);
  }
}
