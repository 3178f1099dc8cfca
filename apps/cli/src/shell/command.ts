// The shape of a file in commands/, and the options that every command shares.

import { statSync } from "node:fs";
import { OptionError } from "@markov-logic/logic-core";
import { checkWritable } from "@markov-logic/logic-core/node";
import { type Command, Option } from "commander";
import { positiveInteger, positiveNumber, wholeNumber } from "./arguments.js";
import type { Session } from "./session.js";

export interface CommandModule {
  /** Declares the command's own arguments and options. */
  define(command: Command): void;
  /** Returns the exit status; nothing means done. `args` are the positional arguments. */
  run(session: Session, options: never, ...args: never[]): Promise<number | undefined>;
}

/** The variable keeps a password out of the shell's history and the list of processes. */
export function queueOption(description: string): Option {
  return new Option("--queue <url>", description).env("MLN_QUEUE");
}

export function addCommonOptions(command: Command): void {
  command
    .option("--json", "print results as JSON")
    .option("--seed <n>", "seed for random numbers", wholeNumber, 0)
    .option("--threads <n>", "use at most this many threads (default: every core, where that pays)", positiveInteger)
    .option("--time-limit <seconds>", "stop after this long, with what there is", positiveNumber);
}

/** Refuses, before any work, an output that cannot be written or that would replace the run's own data. */
export function checkOutputs(command: Command): void {
  const { result, output, report, input, ...others } = command.opts();
  // Learning may update its model in place; nothing else may land on an input.
  for (const [path, inputs] of [
    [result, [input, others]],
    [report, [input, others]],
    [output, [others]],
  ] as [unknown, unknown[]][]) {
    if (typeof path !== "string" || path === "-") continue;
    checkWritable(path);
    const names = [
      ...command.args,
      ...inputs.flatMap((value) => (value === others ? Object.values(others) : [value])).flat(),
    ];
    if (names.some((name) => typeof name === "string" && sameFile(name, path))) {
      throw new OptionError(`${path} is both an input and the output`);
    }
  }
}

function sameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [statSync(a), statSync(b)];
    return first.isFile() && first.dev === second.dev && first.ino === second.ino;
  } catch {
    return false;
  }
}
