import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort, noRedis, password, startRedis } from "../../../test/redis.js";
import { QueueError, queueExecutor, queueWorker } from "../src/queue/index.js";
import { OddError, scale } from "./jobs.js";

describe.skipIf(noRedis)("a queue", () => {
  const folder = mkdtempSync(join(tmpdir(), "queue-"));
  const factors = Float64Array.of(1, 0.5);
  const values = (outputs) => outputs.map((output) => [...output.values]);
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => {
    redis.stop();
    rmSync(folder, { recursive: true });
  });

  async function setUp(name, patience = 60) {
    const log = join(folder, name);
    writeFileSync(log, "");
    const executor = await queueExecutor(redis.url, { name, patience });
    onTestFinished(() => executor.close());
    const serve = async () => {
      const options = { name, threads: 1, lease: 1, worker: { workerData: "job thread" } };
      const worker = await queueWorker(redis.url, new URL("jobs.js", import.meta.url), options);
      onTestFinished(() => worker.close());
    };
    return { executor, serve, log, logged: () => readFileSync(log, "utf8").split("\n").filter(Boolean) };
  }

  test("prepares once on a worker, and a restarted run reuses finished jobs", async () => {
    const { executor, serve, log, logged } = await setUp("reuse");
    await serve();
    expect(values(await executor.open(scale, { factors, log })([2, 4, 2]))).toEqual([
      [2, 1],
      [4, 2],
      [2, 1],
    ]);
    const restarted = await queueExecutor(redis.url, { name: "reuse" });
    expect(values(await restarted.open(scale, { factors, log })([4, 6]))).toEqual([
      [4, 2],
      [6, 3],
    ]);
    await restarted.close();
    expect(logged()).toEqual(["prepared", "started 2", "started 4", "started 6"]);
  });

  test("loses nothing when a worker is killed in the middle of a job", async () => {
    const { executor, serve, log, logged } = await setUp("killed");
    const doomed = spawn(process.execPath, [
      fileURLToPath(new URL("queue-worker.js", import.meta.url)),
      redis.url,
      "killed",
    ]);
    const outputs = executor.open(scale, { factors, log, ms: 1500 })([2]);
    await vi.waitUntil(() => logged().includes("started 2"), { timeout: 60_000, interval: 10 });
    doomed.kill("SIGKILL");
    await serve();
    expect(values(await outputs)).toEqual([[2, 1]]);
    expect(logged()).toEqual(["prepared", "started 2", "prepared", "started 2"]);
  });

  test("raises a job's own error", async () => {
    const { executor, serve } = await setUp("faulty");
    await serve();
    await expect(executor.open(scale, { factors, odd: 3 })([2, 3])).rejects.toThrow(OddError);
  });

  test("says so when it has no workers", async () => {
    const { executor } = await setUp("deserted", 0.2);
    await expect(executor.open(scale, { factors })([1])).rejects.toThrow(
      /deserted at redis:\/\/127.0.0.1:\d+ has had no workers/,
    );
  });

  test("names an absent server, a wrong password or a bad address, and never the password", async () => {
    for (const [url, cause] of [
      [`redis://:${password}@127.0.0.1:${await freePort()}`, /ECONNREFUSED/],
      [`redis://:${password}-not@127.0.0.1:${redis.port}`, /WRONGPASS/],
      [`redis://127.0.0.1:${redis.port}`, /NOAUTH/],
      [`redis://${password}/x@127.0.0.1:${redis.port}`, /looks like/],
      [`${password}@127.0.0.1`, /looks like/],
    ]) {
      const error = await queueExecutor(url).catch((fault) => fault);
      expect(error).toBeInstanceOf(QueueError);
      expect(error.message).toMatch(cause);
      expect(inspect(error, { depth: 9 })).not.toContain(password);
    }
  });
});
