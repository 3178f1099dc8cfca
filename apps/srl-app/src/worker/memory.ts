/** The bytes that a ground network may take. A worker that runs out of memory takes its tab with it. */
export const MEMORY = 2 ** 29;
