import type { Executor } from "./job.js";
import { Pool, type PoolOptions } from "./pool.js";
import type { Link } from "./thread.js";

/** An executor on web workers. `spawn` starts one whose script calls `serveWebJobs`. */
export function webWorkerPool(spawn: () => Worker, options: PoolOptions = {}): Executor {
  const link = (): Link => {
    const worker = spawn();
    return {
      endpoint: worker,
      onFailure: (listener) => worker.addEventListener("error", (event) => listener(new Error(event.message))),
      terminate: () => worker.terminate(),
    };
  };
  return new Pool(link, options.threads ?? navigator.hardwareConcurrency, options.warmUp);
}
