// toulbar2, the binary that TOULBAR2 names. It is handed the ground network, so its time leaves grounding out.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeWcnf } from "@markov-logic/graph";
import type { Contest, Entrant } from "../contest.js";
import { ourEntrant } from "../ours.js";
import { gainFigure, groundWorkload, mapGain, readRows, variableNames } from "../quality.js";
import { type RecordedRun, recordedCost, type Workload } from "../workloads.js";

const LIMIT_SECONDS = 20;

export function toulbar2Contest(workload: Workload, record: RecordedRun): Contest {
  const program = process.env.TOULBAR2;
  const recorded: Entrant = {
    recorded: recordedCost(record),
    quality: () => gainFigure((workload.alchemy.allFalseCost as number) - (record.cost as number)),
  };
  return {
    id: workload.id,
    peerName: "toulbar2",
    target: 2,
    enter: (scratch) => ({
      ours: ourEntrant(workload, "toulbar2", scratch),
      peer: program ? live(program, workload, scratch) : recorded,
    }),
  };
}

function live(program: string, workload: Workload, scratch: string): Entrant {
  const network = groundWorkload(workload);
  writeFileSync(join(scratch, "network.wcnf"), [...writeWcnf(network)].join(""));
  return {
    invocation: { argv: [program, "network.wcnf", `-timer=${LIMIT_SECONDS}`, "-w=solution"], cwd: scratch },
    quality() {
      const values = readRows(join(scratch, "solution")).at(-1) as number[];
      return mapGain(network, new Map(variableNames(network).map((atom, variable) => [atom, values[variable]])));
    },
  };
}
