// The script of every worker. It loads the one service that it is asked for.

import { expose } from "comlink";

const services = {
  label: () => import("./label.js"),
  train: () => import("./train.js"),
  check: () => import("./check.js"),
  solve: () => import("./solve.js"),
};

const gateway = {
  async call(service: keyof Services, method: string, args: unknown[]): Promise<unknown> {
    return Reflect.get(await services[service](), method)(...args);
  },
};

export type Services = typeof services;
export type Gateway = typeof gateway;

expose(gateway);

// Held for as long as this thread lives. Locks exist only on loopback and over HTTPS.
void navigator.locks?.request(crypto.randomUUID(), (lock) => {
  postMessage({ lock: lock?.name });
  return new Promise(() => {});
});
