import { printRule } from "@markov-logic/logic-core";
import { estimateSize } from "@markov-logic/mln";
import type { Command } from "commander";
import { defineProblemFlags, loadProblem, type ProblemFlags } from "../inputs.js";
import type { Session } from "../shell/session.js";

export function define(command: Command): void {
  defineProblemFlags(command);
}

export async function run(session: Session, flags: ProblemFlags): Promise<undefined> {
  const problem = loadProblem(session, flags);
  const { model, evidence } = problem;
  const { atoms, openPredicates, bytes, limit, rules } = estimateSize({ ...problem, ...session.run });
  const formulas = rules.map(({ rule, groundings, literals }) => ({
    line: model.rules[rule].location?.line,
    formula: printRule(model.rules[rule]).split("\n")[0],
    groundings: Math.round(groundings),
    literals: Math.round(literals),
  }));
  const report = {
    predicates: model.predicates.size,
    facts: evidence.size,
    openPredicates,
    atoms,
    bytes,
    limit,
    formulas,
  };
  if (session.json) return void (await session.write(undefined, `${JSON.stringify(report)}\n`));

  const count = (value: number): string => value.toLocaleString("en");
  const megabytes = (value: number): string => `${count(Math.ceil(value / 2 ** 20))} MB`;
  const lines = [
    `${count(model.predicates.size)} predicates, ${count(model.rules.length)} formulas, ${count(evidence.size)} facts`,
    `open: ${openPredicates.join(", ") || "none"} (${count(atoms)} atoms)`,
    `${"groundings".padStart(16)}  formula`,
    ...formulas.map(({ groundings, formula }) => `${count(groundings).padStart(16)}  ${formula}`),
    `estimated size: ${megabytes(bytes)}`,
  ];
  if (bytes > limit)
    lines.push(`that is past the limit of ${megabytes(limit)}; --map may still answer, by cutting planes`);
  await session.write(undefined, `${lines.join("\n")}\n`);
}
