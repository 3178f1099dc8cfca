// theBeast, by its recorded figures: the integer solver that it ships loads only into a 32-bit Java. We enter twice on
// the English corpus: with our own labeller, and with theBeast's scripts unchanged.

import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Contest, Figure } from "../contest.js";
import { type Cost, mln, runOnce } from "../measure.js";
import { writeFiles } from "../scratch.js";

interface Route {
  readonly name: string;
  /** Puts the inputs in `folder`. */
  setUp(folder: string): void;
  readonly train: readonly string[];
  readonly label: readonly string[];
  /** All-role F1 on the dev set, in percent, of the model in `folder`. */
  f1(folder: string): number;
}

function routes(data: string): Route[] {
  const [train, dev] = ["train", "dev"].map((split) => join(data, `en/en_ewt-up-${split}.conllu`));
  const json = (args: readonly string[], folder: string) =>
    JSON.parse(runOnce(mln([...args, "--json"], folder)).stdout);
  return [
    {
      name: "srl",
      setUp() {},
      train: ["srl", "train", train, "-o", "model.weights"],
      label: ["srl", "label", "-m", "model.weights", dev, "--json"],
      f1: (folder) => json(["srl", "eval", "-m", "model.weights", dev], folder).all.f1,
    },
    {
      name: "beast",
      setUp(folder) {
        const scripts = join(data, "thebeast");
        writeFiles(
          folder,
          Object.fromEntries(readdirSync(scripts).map((file) => [file, readFileSync(join(scripts, file))])),
        );
        runOnce(mln(["srl", "convert", train, "-o", "train.atoms"], folder));
        runOnce(mln(["srl", "convert", dev, "-o", "dev.atoms"], folder));
      },
      train: ["beast", "train-mira.pml"],
      label: ["beast", "dev.pml"],
      f1: (folder) => 100 * json(["beast", "dev.pml"], folder).tests[0].scores[0].f1,
    },
  ];
}

const f1Figure = (value: number): Figure[] => [{ name: "dev F1", value, better: "higher" }];

/** Labelling needs the model that training wrote, so both work in a folder under `workspace`. */
export function theBeastContests(data: string, workspace: string): Contest[] {
  const record = JSON.parse(readFileSync(join(data, "srl/baselines.json"), "utf8")).en["thebeast-mira"];
  const recorded: Record<"train" | "label", Cost> = {
    train: { seconds: record.train_wall_s, megabytes: record.train_peak_rss_mb },
    label: { seconds: record.dev.wall_s, megabytes: Number.NaN },
  };
  return routes(join(data, "srl")).flatMap((route) =>
    (["train", "label"] as const).map((step) => ({
      id: `${route.name}-${step}-en`,
      peerName: "theBeast",
      target: 20,
      enter() {
        const folder = join(workspace, route.name);
        if (mkdirSync(folder, { recursive: true })) route.setUp(folder);
        if (step === "label" && !existsSync(join(folder, "model.weights"))) runOnce(mln(route.train, folder));
        return {
          ours: { invocation: mln(route[step], folder), quality: () => f1Figure(route.f1(folder)) },
          peer: { recorded: recorded[step], quality: () => f1Figure(record.dev.all.F1) },
        };
      },
    })),
  );
}
