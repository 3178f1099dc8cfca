// A queue worker in a process of its own, which a test can kill.

import { queueWorker } from "../dist/queue/index.js";

const [url, name] = process.argv.slice(2);
await queueWorker(url, new URL("jobs.js", import.meta.url), {
  name,
  threads: 1,
  lease: 1,
  worker: { workerData: "job thread" },
});
