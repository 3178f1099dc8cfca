import { extname } from "node:path";
import { OptionError } from "@markov-logic/logic-core";
import { type ExportOptions, exportNetwork, NETWORK_FORMATS } from "@markov-logic/mln";
import { type Command, Option } from "commander";
import { defineProblemFlags, loadProblem, type ProblemFlags } from "../inputs.js";
import type { Session } from "../shell/session.js";

interface Flags extends ProblemFlags {
  readonly output?: string;
  readonly format?: ExportOptions["format"];
  readonly report?: string;
}

export function define(command: Command): void {
  defineProblemFlags(command)
    .option("-o, --output <file>", "write the network here, not to stdout")
    .addOption(new Option("--format <name>", "default: the extension of --output").choices(NETWORK_FORMATS))
    .option("--report <file>", "for UAI, which has no names: write each atom's variable and value here");
}

export async function run(session: Session, flags: Flags): Promise<undefined> {
  const extension = extname(flags.output ?? "")
    .slice(1)
    .toLowerCase();
  const format = flags.format ?? NETWORK_FORMATS.find((name) => name === extension);
  if (!format) throw new OptionError(`give --format, or an --output that ends in .${NETWORK_FORMATS.join(", .")}`);
  if (flags.report && format !== "uai")
    throw new OptionError(`--report applies only to UAI; ${format.toUpperCase()} names its atoms itself`);
  if (session.json && !flags.output) throw new OptionError("--json prints a summary, so the network needs --output");
  const { text, atoms, ...summary } = await exportNetwork({ ...loadProblem(session, flags), format, ...session.run });
  session.note(`open: ${summary.openPredicates.join(", ") || "none"}`);
  session.note(`network: ${summary.variables} variables, ${summary.features} features`);
  await session.write(flags.output, text);
  if (flags.report) await session.write(flags.report, atoms);
  if (session.json) await session.write(undefined, `${JSON.stringify({ format, ...summary })}\n`);
}
