// theBeast, by its recorded figures: the integer solver that it ships loads only into a 32-bit Java.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Contest, Entrant, Figure } from "../contest.js";
import { mln, runOnce } from "../measure.js";

const f1 = (value: number): Figure[] => [{ name: "dev F1", value, better: "higher" }];

export function theBeastContests(data: string): Contest[] {
  const record = JSON.parse(readFileSync(join(data, "srl/baselines.json"), "utf8")).en["thebeast-mira"];
  const [train, dev] = ["train", "dev"].map((split) => join(data, `srl/en/en_ewt-up-${split}.conllu`));
  const training = ["srl", "train", train, "-o", "model"];
  let trained: Buffer | undefined;

  function contest(id: string, peerSeconds: number, args: string[]): Contest {
    const peer: Entrant = {
      recorded: { seconds: peerSeconds, megabytes: args === training ? record.train_peak_rss_mb : Number.NaN },
      quality: () => f1(record.dev.all.F1),
    };
    return {
      id,
      peerName: "theBeast",
      target: 20,
      enter(scratch) {
        const model = join(scratch, "model");
        if (args !== training && trained) writeFileSync(model, trained);
        if (args !== training && !existsSync(model)) runOnce(mln(training, scratch));
        const quality = (): Figure[] => {
          trained = readFileSync(model);
          return f1(JSON.parse(runOnce(mln(["srl", "eval", "-m", "model", dev, "--json"], scratch)).stdout).all.f1);
        };
        return { ours: { invocation: mln(args, scratch), quality }, peer };
      },
    };
  }
  return [
    contest("srl-train-en", record.train_wall_s, training),
    contest("srl-label-en", record.dev.wall_s, ["srl", "label", "-m", "model", dev, "--json"]),
  ];
}
