import { totalmem } from "node:os";
import type { ResourceLimits } from "node:worker_threads";

/** The bytes that a run may use: most of the machine's memory, or of its container's. */
export function usableMemory(): number {
  return 0.75 * Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

/** For every thread that we start: Node's own limits would end a large run long before the memory is used. */
export const resourceLimits: ResourceLimits = {
  maxOldGenerationSizeMb: usableMemory() / 2 ** 20,
  maxYoungGenerationSizeMb: 96,
  stackSizeMb: 16,
};
