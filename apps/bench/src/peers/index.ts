// Runs every contest beside its peer.

import { type Contest, compete, verdict } from "../contest.js";
import { inScratch } from "../scratch.js";
import type { Settings } from "../settings.js";
import { compared, printFailure, printHeader, printRow, rounded } from "../table.js";
import { readWorkloads } from "../workloads.js";
import { alchemyContest } from "./alchemy.js";
import { dimmWittedContest } from "./dimmwitted.js";
import { theBeastContests } from "./thebeast.js";
import { toulbar2Contest } from "./toulbar2.js";

function contestsIn(data: string, workspace: string): Contest[] {
  const workloads = readWorkloads(data);
  return [
    ...workloads.map(alchemyContest),
    ...workloads.flatMap((w) => (w.otherPeers?.dimmwitted ? dimmWittedContest(w, w.otherPeers.dimmwitted) : [])),
    ...workloads.flatMap((w) => (w.otherPeers?.toulbar2 ? toulbar2Contest(w, w.otherPeers.toulbar2) : [])),
    ...theBeastContests(data, workspace),
  ];
}

export async function runContests(settings: Settings, workspace: string): Promise<void> {
  const { data, only, runs, peerRuns, bareNodeSeconds } = settings;
  const contests = (data ? contestsIn(data, workspace) : []).filter(({ id, peerName }) =>
    only.test(`peers ${id} ${peerName}`),
  );
  if (contests.length === 0) return;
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
      const outcome = `${target}x ${verdict(ours, peer, target, bareNodeSeconds)}`;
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
    }).catch((error: Error) => printFailure(`${id} ${peerName}`, error));
  }
  const mean = Math.exp(logRatios.reduce((sum, value) => sum + value, 0) / logRatios.length);
  if (logRatios.length > 0)
    console.log(`\nGeometric mean over ${logRatios.length} workloads: ${rounded(mean, 3)}x Alchemy.`);
}
