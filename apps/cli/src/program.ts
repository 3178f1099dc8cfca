// Turns arguments into a command's run, and its outcome into an exit status.

import { InfeasibleError, TooLargeError } from "@markov-logic/graph";
import { InputError, OptionError } from "@markov-logic/logic-core";
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { commands, groups } from "./commands/index.js";
import type { Channel } from "./shell/channel.js";
import { addCommonOptions, type CommandModule, checkOutputs } from "./shell/command.js";
import { Session } from "./shell/session.js";
import { Status } from "./shell/status.js";

export async function runProgram(argv: readonly string[], channel: Channel): Promise<number> {
  let status: number = Status.done;
  const program = new Command("mln")
    .description("Markov logic networks: inference, learning and semantic role labelling")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => channel.write("stdout", text),
      writeErr: (text) => channel.write("stderr", text),
    });

  const words = argv.filter((word) => word !== "help");
  for (const [name, summary, load] of commands) {
    const path = name.split(" ");
    const command = path.reduce(subcommand, program).description(summary);
    if (!path.every((word, i) => words[i] === word)) continue;
    const module = await load();
    module.define(command);
    addCommonOptions(command);
    command.action(async () => {
      status = await runCommand(module, command, channel);
    });
  }

  try {
    await program.parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Status.done : Status.badUsage;
    if (!isUsersToFix(error)) throw error;
    channel.write("stderr", `error: ${error.message}\n`);
    return error instanceof OptionError ? Status.badUsage : Status.badInput;
  }
}

function subcommand(parent: Command, name: string): Command {
  return (
    parent.commands.find((child) => child.name() === name) ?? parent.command(name).description(groups.get(name) ?? "")
  );
}

async function runCommand(module: CommandModule, command: Command, channel: Channel): Promise<number> {
  checkOutputs(command);
  const session = new Session(channel, command.opts());
  return (await module.run(session, command.opts() as never, ...(command.processedArgs as never[]))) ?? Status.done;
}

/** Anything else is our fault, and is reported with its stack. */
function isUsersToFix(error: unknown): error is Error {
  const known = [InputError, OptionError, InfeasibleError, TooLargeError].some((kind) => error instanceof kind);
  return known || (error instanceof Error && "syscall" in error);
}
