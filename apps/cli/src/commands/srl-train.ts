// mln srl train: learns a role labeller from a corpus.

import { modelToBytes, train } from "@markov-logic/srl";
import type { Command } from "commander";
import { list } from "../shell/arguments.js";
import type { Session } from "../shell/session.js";
import { Status } from "../shell/status.js";
import {
  addRolesOption,
  addTrainingOptions,
  corpusHelp,
  type TrainingChoice,
  trainingOptions,
  wholeCorpus,
} from "../srl/inputs.js";

interface Options extends TrainingChoice {
  readonly roles?: string;
  readonly output: string;
  readonly rawText?: boolean;
}

export function define(command: Command): void {
  addRolesOption(command.argument("<corpus>", corpusHelp))
    .option("--only <roles>", "learn only these roles, such as A0,A1", list)
    .requiredOption("-o, --output <model>", "where to write the model")
    .option("--raw-text", "also learn to segment, tag and parse, so that the model can label text in any language");
  addTrainingOptions(command);
}

export async function run(session: Session, options: Options, corpus: string): Promise<number> {
  const settings = { ...trainingOptions(options), rawText: options.rawText, ...session.run };
  const model = await train(await wholeCorpus(session, corpus, options.roles), settings);
  await session.write(options.output, modelToBytes(model));
  const { training } = model;
  session.note(`${training.sentences} sentences, ${training.predicates} predicates, ${training.arguments} arguments`);
  if (training.conflicts > 0) session.note(`arguments that break a hard formula (left out): ${training.conflicts}`);
  if (training.unreachable > 0) session.note(`arguments that are no candidate (left out): ${training.unreachable}`);
  if (!training.finished) session.note("training was stopped early; the model holds what it had learned by then");
  if (session.json && options.output !== "-") await session.write(undefined, `${JSON.stringify(training)}\n`);
  return training.finished ? Status.done : Status.unfinished;
}
