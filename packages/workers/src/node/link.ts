import { type MessagePort, Worker, type WorkerOptions } from "node:worker_threads";
import type { Endpoint } from "comlink";
import adapter from "comlink/dist/umd/node-adapter.js";
import type { Link } from "../thread.js";

/** The adapter is CommonJS whose types claim a default export, which Node hands over as the module itself. */
export const nodeEndpoint = adapter as unknown as (port: Worker | MessagePort) => Endpoint;

export function threadLink(script: URL | string, options?: WorkerOptions): Link {
  const worker = new Worker(script, options);
  return {
    endpoint: nodeEndpoint(worker),
    onFailure(listener) {
      worker.on("error", listener).on("exit", (code) => listener(new Error(`the worker ended with status ${code}`)));
    },
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}
