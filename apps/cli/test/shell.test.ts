import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "@markov-logic/logic-core/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { freePort, noRedis, password, printed, startRedis } from "../../../test/redis.js";
import { bin, folderWith } from "./run.js";

// A ring of people who each know several others: too wide for exact inference, so it is sampled.
const people = Array.from({ length: 200 }, (_, i) => i);
const files = {
  "m.mln": "Knows(person, person)\nSmokes(person)\n0.2 Knows(x, y) ^ Smokes(x) => Smokes(y)\n-0.1 Smokes(x)\n",
  "e.db": people.flatMap((i) => [3, 7, 11, 19].map((k) => `Knows(P${i}, P${(i * k + k) % 200})\n`)).join(""),
  "old.txt": "old",
};
const sampled = "infer -i m.mln -e e.db -q Smokes";

function start(folder, args) {
  const child = spawn(process.execPath, [bin, ...args.split(" ")], { cwd: folder });
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

describe("an output file", () => {
  test("survives a failure half way through its replacement", async () => {
    const { folder, read } = folderWith({ "old.txt": "old" });
    function* failing() {
      yield "new";
      throw new Error("disk full");
    }
    await expect(writeAtomically(join(folder, "old.txt"), failing())).rejects.toThrow("disk full");
    expect([read("old.txt"), readdirSync(folder)]).toEqual(["old", ["old.txt"]]);
  });

  test("survives a limit on file size", () => {
    const { folder, read } = folderWith(files);
    const script = `trap '' XFSZ; ulimit -f 1; "$0" "$1" ${sampled} -r old.txt`;
    const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, bin], {
      cwd: folder,
      encoding: "utf8",
    });
    expect([status, read("old.txt"), readdirSync(folder).length]).toEqual([1, "old", 3]);
    expect(stderr).toContain("EFBIG");
  });

  test("keeps its link and its permissions", async () => {
    const { folder, read } = folderWith({ "old.txt": "old" });
    chmodSync(join(folder, "old.txt"), 0o600);
    symlinkSync("old.txt", join(folder, "link"));
    await writeAtomically(join(folder, "link"), "new");
    expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
    expect([read("old.txt"), statSync(join(folder, "old.txt")).mode & 0o777]).toEqual(["new", 0o600]);
  });

  test("is refused before any work when it is an input or cannot be written", () => {
    const { mln, read } = folderWith(files);
    expect(mln(`${sampled} -r ./e.db`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("both an input and the output"),
    });
    expect(mln(`${sampled} -r absent/out`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("cannot write absent/out"),
    });
    expect(read("e.db")).toBe(files["e.db"]);
  });
});

test("bad usage is status 2, and help is status 0", () => {
  const { mln } = folderWith(files);
  const statuses = ["nonsense", "infer", `${sampled} --seed x`, `${sampled} --threads 0`, "--help", "help infer"].map(
    (args) => mln(args).status,
  );
  expect(statuses).toEqual([2, 2, 2, 2, 0, 0]);
});

test("a long run shows its phase, and Ctrl-C keeps what there is", async () => {
  const { folder, read } = folderWith(files);
  const child = start(folder, `${sampled} --method gibbs --tolerance 1e-9 --budget 1e15 -r out`);
  await printed(child.stderr, "standard error");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(read("out").trim().split("\n")).toHaveLength(200);
});

test("a queue's password is not repeated in a message", async () => {
  const { mln } = folderWith(files);
  const url = `redis://:${password}@127.0.0.1:${await freePort()}`;
  const runs = [`${sampled} --queue ${url}`, `check -i m.mln --queue=${url}`, `worker ${url} --queue ${url}`].map(mln);
  expect(runs.map(({ status }) => status)).toEqual([1, 2, 2]);
  expect(runs[0].stderr).toMatch(/^error: cannot use the queue at redis:\/\/127.0.0.1:\d+: .*ECONNREFUSED/m);
  expect(runs.map(({ stderr }) => stderr).join()).not.toContain(password);
});

test.skipIf(noRedis)("the output is the same on one thread, on two and on a queue", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const { folder, mln } = folderWith(files);
  const worker = start(folder, `worker --threads 1 --queue ${redis.url}`);
  const worked = printed(worker.stderr, "finished");
  const args = `${sampled} --tolerance 0.0002`;
  const [one, ...others] = ["--threads 1", "--threads 2", `--queue ${redis.url}`].map((flag) => mln(`${args} ${flag}`));
  expect(one.status).toBe(0);
  expect(others.map(({ stdout }) => stdout)).toEqual([one.stdout, one.stdout]);
  expect(await worked).not.toContain(password);
});
