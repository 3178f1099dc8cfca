// The workloads that the data folder describes, and how we run each.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cost } from "./measure.js";

export interface RecordedRun {
  readonly cpuSeconds: number;
  readonly peakRssMB: number;
  readonly [figure: string]: unknown;
}

export interface Workload {
  readonly id: string;
  readonly task: string;
  /** The folder that holds its files. */
  readonly dir: string;
  readonly files: {
    readonly mln: string;
    readonly evidence?: string;
    readonly train?: string;
    readonly alchemyOutput: string;
  };
  readonly query: readonly string[] | "all predicates";
  /** Alchemy's command line. */
  readonly command: string;
  readonly alchemy: RecordedRun;
  readonly otherPeers?: Readonly<Record<string, RecordedRun>>;
}

export function readWorkloads(data: string): Workload[] {
  const { workloads }: { workloads: Workload[] } = JSON.parse(readFileSync(join(data, "mln/workloads.json"), "utf8"));
  return workloads.map((workload) => ({ ...workload, dir: join(data, "mln", workload.dir) }));
}

export function recordedCost(run: RecordedRun): Cost {
  return { seconds: run.cpuSeconds, megabytes: run.peakRssMB };
}

/** Alchemy's options that change the problem, in our spelling. */
const SAME_PROBLEM: readonly (readonly [RegExp, string])[] = [
  [/-noAddUnitClauses/, "--no-unit-formulas"],
  [/-queryEvidence/, "--listed-only"],
  [/^learnwts -g/, "--per-predicate"],
  [/-maxVars (\d+)/, "--max-variables $1"],
  [/-maxNumPredicates (\d+)/, "--max-length $1"],
  [/ -m(?= |$)/, "--map"],
];

/** Our arguments for the same problem, always with the default method. */
export function ourArguments({ command, files, query, task }: Workload, output: string): string {
  const queried = typeof query === "string" ? "" : ` -q ${query.join(",")}`;
  const options = SAME_PROBLEM.flatMap(
    ([pattern, ours]) => command.match(pattern)?.[0].replace(pattern, ` ${ours}`) ?? [],
  );
  const problem = `-i ${files.mln}${queried}${options.join("")}`;
  if (task === "structure") return `learn-structure ${problem} -t ${files.train} -o ${output}`;
  if (files.train) return `learn ${problem} --dialect alchemy -t ${files.train} -o ${output}`;
  return `infer ${problem} --dialect alchemy -e ${files.evidence} -r ${output}`;
}
