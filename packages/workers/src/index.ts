export { serveWebJobs } from "./host.js";
export type { AnyJob, Executor, Job, JobHandler, JobRunner, StopSignal } from "./job.js";
export type { PoolOptions } from "./pool.js";
export { webWorkerPool } from "./web.js";
