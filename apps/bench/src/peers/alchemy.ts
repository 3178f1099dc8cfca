// Alchemy 2, from the folder that ALCHEMY_BIN names.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Contest } from "../contest.js";
import { judge, ourEntrant } from "../ours.js";
import { writeFiles } from "../scratch.js";
import { recordedCost, type Workload } from "../workloads.js";

export function alchemyContest(workload: Workload): Contest {
  const { id, dir, files, command } = workload;
  const folder = process.env.ALCHEMY_BIN;
  return {
    id,
    peerName: "Alchemy",
    target: 20,
    enter(scratch) {
      // Alchemy writes temporary files beside its inputs, so it works on copies.
      writeFiles(
        scratch,
        Object.fromEntries(Object.values(files).map((file) => [file, readFileSync(join(dir, file))])),
      );
      const [program, ...args] = (command.match(/"[^"]*"|\S+/g) as string[]).map((word) => word.replaceAll('"', ""));
      return {
        ours: ourEntrant(workload, "Alchemy", scratch),
        peer: {
          invocation: folder ? { argv: [resolve(folder, program), ...args], cwd: scratch } : undefined,
          recorded: recordedCost(workload.alchemy),
          quality: () => judge(workload, join(scratch, files.alchemyOutput), "alchemy"),
        },
      };
    },
  };
}
