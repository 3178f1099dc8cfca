// Reaching the server. A queue's address may hold a password, so messages name only its host and port.

import { Redis } from "ioredis";

/** The queue cannot be used: no server, no workers, or a job that the workers could not run. */
export class QueueError extends Error {
  override readonly name: string = "QueueError";
}

export interface Connection {
  readonly redis: Redis;
  /** Safe to print. */
  readonly address: string;
}

const CONNECT_TIMEOUT_MS = 3000;
const RECONNECT_MS = 500;

/** Fails at once where there is no server. A connection lost later is tried again `reconnects` times. */
export async function connect(url: string, reconnects: number): Promise<Connection> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // An unescaped `/`, `?` or `#` in a password moves part of it into the host, which messages print.
  if (
    !parsed?.hostname ||
    !/^rediss?:$/.test(parsed.protocol) ||
    `${parsed.pathname}${parsed.search}${parsed.hash}`.includes("@")
  ) {
    throw new QueueError(
      "a queue's address looks like redis://[:PASSWORD@]HOST[:PORT], with the password percent-encoded",
    );
  }
  const address = `${parsed.protocol}//${parsed.host}`;
  let reached = false;
  let reason: Error | undefined;
  const redis = new Redis(url, {
    lazyConnect: true,
    connectTimeout: CONNECT_TIMEOUT_MS,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => (reached && attempt <= reconnects ? RECONNECT_MS : null),
  });
  // Only the message is kept: the error itself carries the command that failed, password included.
  redis.on("error", (error) => {
    reason ??= error;
  });
  const silence = setTimeout(() => redis.disconnect(), CONNECT_TIMEOUT_MS);
  try {
    await redis.connect();
    await redis.ping();
  } catch (error) {
    redis.disconnect();
    throw new QueueError(`cannot use the queue at ${address}: ${(reason ?? (error as Error)).message}`);
  } finally {
    clearTimeout(silence);
  }
  reached = true;
  return { redis, address };
}
