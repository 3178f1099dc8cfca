// Runs the benchmarks and prints their tables. docs/benchmarks.md gives the method.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Contest, compete, verdict } from "./contest.js";
import { measure } from "./measure.js";
import { alchemyContest } from "./peers/alchemy.js";
import { dimmWittedContest } from "./peers/dimmwitted.js";
import { toulbar2Contest } from "./peers/toulbar2.js";
import { compared, printHeader, printRow, rounded } from "./table.js";
import { readWorkloads } from "./workloads.js";

const { values: flags } = parseArgs({
  options: {
    data: { type: "string" },
    only: { type: "string", default: "" },
    runs: { type: "string", default: "5" },
    "peer-runs": { type: "string" },
  },
});
const runs = Number(flags.runs);
const peerRuns = Number(flags["peer-runs"] ?? runs);
const only = new RegExp(flags.only, "i");

const bareNode = measure({ argv: [process.execPath, "-e", ""] }, 9).seconds;
console.log(
  `${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}; bare Node starts in ${rounded(bareNode, 2)} s.`,
);

function contestsIn(data: string): Contest[] {
  const workloads = readWorkloads(data);
  return [
    ...workloads.map(alchemyContest),
    ...workloads.flatMap((w) => (w.otherPeers?.dimmwitted ? dimmWittedContest(w, w.otherPeers.dimmwitted) : [])),
    ...workloads.flatMap((w) => (w.otherPeers?.toulbar2 ? toulbar2Contest(w, w.otherPeers.toulbar2) : [])),
  ];
}

async function inScratch<T>(work: (scratch: string) => T | Promise<T>): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), "mln-bench-"));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function runContests(contests: readonly Contest[]): Promise<void> {
  printHeader(
    "Beside the peers",
    "Workload",
    "Peer",
    "Our s",
    "Peer s",
    "Ratio",
    "Our MB",
    "Peer MB",
    "Quality, ours / peer",
    "Target",
  );
  const logRatios: number[] = [];
  for (const { id, peerName, target, enter } of contests) {
    await inScratch(async (scratch) => {
      const entrants = enter(scratch);
      const ours = await compete(entrants.ours, runs);
      const peer = await compete(entrants.peer, peerRuns);
      const ratio = peer.seconds / ours.seconds;
      if (peerName === "Alchemy") logRatios.push(Math.log(ratio));
      const name = peer.recorded ? `${peerName} (recorded)` : peerName;
      const outcome = `${target}x ${verdict(ours, peer, target, bareNode)}`;
      printRow(
        id,
        name,
        ours.seconds,
        peer.seconds,
        ratio,
        ours.megabytes,
        peer.megabytes,
        compared(ours.quality, peer.quality),
        outcome,
      );
    }).catch((error: Error) => {
      printRow(id, peerName, `failed: ${error.message}`);
      process.exitCode = 1;
    });
  }
  const mean = Math.exp(logRatios.reduce((sum, value) => sum + value, 0) / logRatios.length);
  if (logRatios.length > 0)
    console.log(`\nGeometric mean over ${logRatios.length} workloads: ${rounded(mean, 3)}x Alchemy.`);
}

if (flags.data !== undefined) {
  await runContests(contestsIn(resolve(flags.data)).filter(({ id, peerName }) => only.test(`${id} ${peerName}`)));
}
