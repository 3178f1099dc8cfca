import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { measure } from "./measure.js";

export interface Settings {
  /** The folder with `mln/` and `srl/`. Without it, only generated inputs are run. */
  readonly data?: string;
  /** Matched against "peers ID PEER", "budget NAME", "threads NAME" and "sweep NAME". */
  readonly only: RegExp;
  readonly runs: number;
  readonly peerRuns: number;
  /** For the generated inputs; new on every run unless given. */
  readonly seed: number;
  readonly bareNodeSeconds: number;
}

export function readSettings(): Settings {
  const text = { type: "string" } as const;
  const { values } = parseArgs({ options: { data: text, only: text, runs: text, "peer-runs": text, seed: text } });
  const runs = Number(values.runs ?? 5);
  return {
    data: values.data && resolve(values.data),
    only: new RegExp(values.only ?? "", "i"),
    runs,
    peerRuns: Number(values["peer-runs"] ?? runs),
    seed: Number(values.seed ?? Date.now() % 1e6),
    bareNodeSeconds: measure({ argv: [process.execPath, "-e", ""] }, 9).seconds,
  };
}
