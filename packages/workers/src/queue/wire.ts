// What travels through the server: a job's name and bytes of plain data, each identified by a hash of its content.

import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";

export const DEFAULT_QUEUE = "jobs";

/** How long shared values and finished jobs stay on the server for a restarted run to reuse. */
export const KEEP_SECONDS = 24 * 60 * 60;

export interface Task {
  /** The hash of the job's name and shared value, which is stored once under `sharedKey`. */
  readonly shared: string;
  readonly input: string;
}

export function sharedKey(queue: string, hash: string): string {
  return `shared:${queue}:${hash}`;
}

export function contentHash(label: string, content: Buffer | string): string {
  return createHash("sha256").update(`${label}\0`).update(content).digest("hex");
}

export function encode(value: unknown): string {
  return serialize(value).toString("base64");
}

export function decode(text: string): unknown {
  return deserialize(Buffer.from(text, "base64"));
}
