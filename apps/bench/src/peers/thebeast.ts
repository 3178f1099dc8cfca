// theBeast, by its recorded figures: the integer solver that it ships loads only into a 32-bit Java. We enter with our own
// labeller, and with theBeast's scripts unchanged.

import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Contest, Figure } from "../contest.js";
import { mln, runOnce } from "../measure.js";
import { writeFiles } from "../scratch.js";

interface Route {
  readonly name: string;
  readonly language: "en" | "vi";
  /** Puts the inputs in `folder`. */
  setUp(folder: string): void;
  readonly train: readonly string[];
  readonly label: readonly string[];
  /** All-role F1 on the dev set, in percent, of the model in `folder`. Absent where theBeast's was not recorded. */
  f1?(folder: string): number;
}

const json = (args: readonly string[], folder: string) => JSON.parse(runOnce(mln([...args, "--json"], folder)).stdout);

function routes(data: string): Route[] {
  const corpus = (language: Route["language"], split: string): string[] =>
    language === "en"
      ? [join(data, `en/en_ewt-up-${split}.conllu`)]
      : [join(data, `vi/vi_vtb-ud-${split}.conllu`), "--roles", join(data, `vi/vi_vtb-up-${split}.conllup`)];
  const scripted = (language: Route["language"]): Route => ({
    name: "beast",
    language,
    setUp(folder) {
      const scripts = join(data, "thebeast");
      writeFiles(
        folder,
        Object.fromEntries(readdirSync(scripts).map((file) => [file, readFileSync(join(scripts, file))])),
      );
      for (const split of ["train", "dev"]) {
        runOnce(mln(["srl", "convert", ...corpus(language, split), "-o", `${split}.atoms`], folder));
      }
    },
    train: ["beast", "train-mira.pml"],
    label: ["beast", "dev.pml"],
  });
  const onDev = ["-m", "model.weights", ...corpus("en", "dev")];
  return [
    {
      name: "srl",
      language: "en",
      setUp() {},
      train: ["srl", "train", ...corpus("en", "train"), "-o", "model.weights"],
      label: ["srl", "label", ...onDev, "--json"],
      f1: (folder) => json(["srl", "eval", ...onDev], folder).all.f1,
    },
    { ...scripted("en"), f1: (folder) => 100 * json(["beast", "dev.pml"], folder).tests[0].scores[0].f1 },
    scripted("vi"),
  ];
}

const f1Figure = (value?: number): Figure[] =>
  value === undefined ? [] : [{ name: "dev F1", value, better: "higher" }];

/** Labelling needs the model that training wrote, so both work in a folder under `workspace`. */
export function theBeastContests(data: string, workspace: string): Contest[] {
  const baselines = JSON.parse(readFileSync(join(data, "srl/baselines.json"), "utf8"));
  return routes(join(data, "srl")).flatMap((route) => {
    const { dev, ...training } = baselines[route.language]["thebeast-mira"];
    const recorded = {
      train: { seconds: training.train_wall_s ?? training.train_cpu_s, megabytes: training.train_peak_rss_mb },
      label: { seconds: dev.wall_s ?? dev.cpu_s, megabytes: dev.peak_rss_mb ?? Number.NaN },
    };
    return (["train", "label"] as const).map((step) => ({
      id: `${route.name}-${step}-${route.language}`,
      peerName: "theBeast",
      target: 20,
      enter() {
        const folder = join(workspace, route.name, route.language);
        if (mkdirSync(folder, { recursive: true })) route.setUp(folder);
        if (step === "label" && !existsSync(join(folder, "model.weights"))) runOnce(mln(route.train, folder));
        return {
          ours: { invocation: mln(route[step], folder), quality: () => f1Figure(route.f1?.(folder)) },
          peer: { recorded: recorded[step], quality: () => f1Figure(dev.all?.F1) },
        };
      },
    }));
  });
}
