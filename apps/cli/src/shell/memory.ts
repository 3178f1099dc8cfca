import { totalmem } from "node:os";

/** The bytes that a run may use: most of the machine's memory, or of its container's. */
export function usableMemory(): number {
  return 0.75 * Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}
