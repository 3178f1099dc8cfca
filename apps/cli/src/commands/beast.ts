// mln beast: runs a theBeast script.

import { formatDiagnostic } from "@markov-logic/logic-core";
import { runScript } from "@markov-logic/mln-learn/beast";
import { diskFiles } from "@markov-logic/mln-learn/node";
import type { Command } from "commander";
import { usableMemory } from "../shell/memory.js";
import type { Session } from "../shell/session.js";
import { Status } from "../shell/status.js";

export function define(command: Command): void {
  command
    .argument("<script>", "a PML file; the paths in it are relative to it")
    .argument("[args...]", "the values of $1, $2 and so on; NAME=VALUE gives $NAME");
}

export async function run(session: Session, _options: unknown, script: string, args: string[]): Promise<number> {
  let output = "";
  const { tests, feasible, stoppedAt } = await runScript(script, {
    ...session.run,
    files: diskFiles,
    args,
    memory: usableMemory(),
    onOutput: (text) => {
      if (session.json) output += text;
      else void session.write(undefined, text);
    },
    onReport: (line) => session.note(line),
    onNote: (note) => session.note(`note: ${formatDiagnostic(note)}`),
  });
  if (stoppedAt) {
    const message = "the script was stopped here, and has written nothing since";
    session.note(`unfinished: ${formatDiagnostic({ message, location: stoppedAt })}`);
  }
  if (session.json) await session.write(undefined, `${JSON.stringify({ tests, output })}\n`);
  return feasible && !stoppedAt ? Status.done : Status.unfinished;
}
