// Serves a BullMQ queue. Jobs run on threads, so this one stays free to renew their locks; when a worker dies its
// locks lapse and its jobs go to another.

import { availableParallelism } from "node:os";
import { deserialize } from "node:v8";
import { Worker } from "bullmq";
import type { ThreadPoolOptions } from "../node/index.js";
import { threadLink } from "../node/link.js";
import { Thread } from "../thread.js";
import { connect } from "./connection.js";
import { DEFAULT_QUEUE, decode, encode, sharedKey, type Task } from "./wire.js";

export interface QueueWorkerOptions extends Omit<ThreadPoolOptions, "warmUp"> {
  /** The name that the executors use. */
  readonly name?: string;
  /** Seconds of silence after which a worker counts as dead. Default 5. */
  readonly lease?: number;
  /** Told of each finished job and each fault, in a line that is safe to log. */
  readonly log?: (line: string) => void;
}

export interface QueueWorker {
  /** The server, without its password. */
  readonly address: string;
  /** Finishes the jobs in hand, then disconnects. */
  close(): Promise<void>;
}

/** A job that has outlived this many workers is given back to its executor. */
const MAX_STALLS = 5;

/** Serves the queue at `url` with the jobs of `script`, a module that calls `serveJobs`. */
export async function queueWorker(
  url: string,
  script: URL | string,
  options: QueueWorkerOptions = {},
): Promise<QueueWorker> {
  const { name = DEFAULT_QUEUE, threads = availableParallelism(), lease = 5, log } = options;
  const { redis, address } = await connect(url, Number.POSITIVE_INFINITY);
  const idle: Thread[] = [];
  const downloads = new Map<string, Promise<unknown>>();

  /** The latest shared value is kept, so that it crosses the network once however many threads need it. */
  function download(hash: string): Promise<unknown> {
    const known = downloads.get(hash);
    if (known) return known;
    const value = redis.getBuffer(sharedKey(name, hash)).then((bytes) => {
      if (bytes) return deserialize(bytes);
      downloads.delete(hash);
      throw new Error("the job's shared data has left the server");
    });
    downloads.clear();
    downloads.set(hash, value);
    return value;
  }

  async function run(job: string, { shared, input }: Task): Promise<string> {
    const thread = idle.pop() ?? new Thread(threadLink(script, options.worker));
    try {
      await (thread.preparation(shared) ?? thread.prepare(shared, job, await download(shared)));
      return encode(await thread.run(shared, decode(input)));
    } finally {
      if (thread.alive) idle.push(thread);
    }
  }

  const worker = new Worker<Task, string>(name, (job) => run(job.name, job.data), {
    connection: redis,
    concurrency: threads,
    lockDuration: 1000 * lease,
    stalledInterval: 500 * lease,
    maxStalledCount: MAX_STALLS,
  });
  worker.on("completed", (job) => log?.(`finished ${job.name} ${job.id?.slice(0, 8)}`));
  worker.on("failed", (job, error) => log?.(`failed ${job?.name} ${job?.id?.slice(0, 8)}: ${error.message}`));
  worker.on("error", (error) => log?.(`${address}: ${error.message}`));
  await worker.waitUntilReady();

  return {
    address,
    async close(): Promise<void> {
      await worker.close();
      await Promise.all(idle.map((thread) => thread.close()));
      redis.disconnect();
    },
  };
}
