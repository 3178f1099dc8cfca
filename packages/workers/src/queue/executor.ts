// An executor that hands every input to a BullMQ queue. A job's id is the hash of its content, so a restarted run finds
// its finished jobs waiting.

import { setTimeout as sleep } from "node:timers/promises";
import { serialize } from "node:v8";
import { Queue } from "bullmq";
import { type Executor, type Job, type JobRunner, localHandler, type StopSignal } from "../job.js";
import { type Connection, connect, QueueError } from "./connection.js";
import { contentHash, DEFAULT_QUEUE, decode, encode, KEEP_SECONDS, sharedKey, type Task } from "./wire.js";

export interface QueueOptions {
  /** Executors and workers meet under this name. Put the code's version in it, so that no result outlives its code. */
  readonly name?: string;
  /** Seconds to wait while the queue has no workers. Default 10. */
  readonly patience?: number;
}

const RECONNECTS = 20;
const MAX_POLL_MS = 100;

/** Connects to Valkey or Redis at `url`. Throws `QueueError` where there is no server. */
export async function queueExecutor(url: string, options: QueueOptions = {}): Promise<Executor> {
  return new QueueExecutor(await connect(url, RECONNECTS), options.name ?? DEFAULT_QUEUE, options.patience ?? 10);
}

class QueueExecutor implements Executor {
  private readonly queue: Queue<Task, string>;

  constructor(
    private readonly connection: Connection,
    name: string,
    private readonly patience: number,
  ) {
    const expiry = { age: KEEP_SECONDS };
    this.queue = new Queue(name, {
      connection: connection.redis,
      defaultJobOptions: { removeOnComplete: expiry, removeOnFail: expiry },
    });
    // A lost connection also rejects the call in hand, and is reported from there.
    this.queue.on("error", () => {});
  }

  open<Shared, Input, Output>(job: Job<Shared, Input, Output>, shared: Shared): JobRunner<Input, Output> {
    const runHere = localHandler(job, shared);
    let stored: Promise<string> | undefined;
    return async (inputs, signal) => {
      stored ??= this.store(job.name, shared);
      const ids = await this.reach(stored.then((hash) => this.submit(job.name, hash, inputs)));
      const outputs: Output[] = [];
      for (const [i, id] of ids.entries()) {
        const outcome = await this.reach(this.outcome(id, signal));
        // Running a failed input here raises the job's own error; a stopped run gets its quick, unfinished answer.
        outputs.push(outcome === undefined ? await runHere(inputs[i], signal) : (decode(outcome) as Output));
      }
      return outputs;
    };
  }

  async close(): Promise<void> {
    await this.queue.close();
    this.connection.redis.disconnect();
  }

  private async store(name: string, shared: unknown): Promise<string> {
    const bytes = serialize(shared);
    const hash = contentHash(name, bytes);
    const key = sharedKey(this.queue.name, hash);
    const { redis } = this.connection;
    if (!(await redis.expire(key, KEEP_SECONDS))) await redis.set(key, bytes, "EX", KEEP_SECONDS);
    return hash;
  }

  private async submit(name: string, shared: string, inputs: readonly unknown[]): Promise<string[]> {
    const tasks = inputs
      .map(encode)
      .map((input) => ({ name, data: { shared, input }, opts: { jobId: contentHash(shared, input) } }));
    await this.queue.addBulk(tasks);
    return tasks.map((task) => task.opts.jobId);
  }

  /** The encoded output, or nothing where the job failed or the run was stopped first. */
  private async outcome(id: string, signal?: StopSignal): Promise<string | undefined> {
    let attendedAt = performance.now();
    for (let pause = 1; ; pause = Math.min(1.3 * pause, MAX_POLL_MS)) {
      const state = await this.queue.getJobState(id);
      if (state === "completed") return (await this.queue.getJob(id))?.returnvalue;
      if (state === "failed") await this.queue.remove(id);
      if (state === "failed" || state === "unknown" || signal?.aborted) return undefined;
      if (pause < MAX_POLL_MS || (await this.queue.getWorkersCount()) > 0) attendedAt = performance.now();
      if (performance.now() - attendedAt > 1000 * this.patience) {
        throw new QueueError(
          `the queue ${this.queue.name} at ${this.connection.address} has had no workers for ${this.patience} s`,
        );
      }
      await sleep(pause);
    }
  }

  private async reach<T>(call: Promise<T>): Promise<T> {
    try {
      return await call;
    } catch (error) {
      if (error instanceof QueueError) throw error;
      throw new QueueError(`the queue at ${this.connection.address} failed: ${(error as Error).message}`);
    }
  }
}
