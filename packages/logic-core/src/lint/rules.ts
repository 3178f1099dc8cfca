// Rules that are legal and do not do what they seem to.

import { Truth } from "../database/fact-table.js";
import type { Diagnostic } from "../errors.js";
import { atomsOf, subformulas } from "../logic/traverse.js";
import { freeVariables } from "../logic/variables.js";
import type { Formula } from "../syntax.js";
import { printFormula } from "../text/formula-printer.js";
import type { Subject } from "./subject.js";

/** From this weight on, an implication with a false conclusion leaves its premise under one chance in eight. */
const HEAVY = 2;

/** Soft rules that cannot change an answer, because the evidence decides all their atoms. */
export function* idleRules({ model, evidence, open }: Subject): Generator<Diagnostic> {
  if (!open) return;
  const uncertain = new Set(open);
  for (const table of evidence?.tables.values() ?? []) {
    if (table.truths.subarray(0, table.size).some((truth) => truth >= Truth.Unknown)) uncertain.add(table.name);
  }
  for (const { formula, hard, location } of model.rules) {
    if (atomsOf(formula).some(({ predicate }) => uncertain.has(predicate))) continue;
    const effect = hard ? "it only checks the evidence" : "it changes no answer";
    yield { message: `this rule has no open predicate, so ${effect}`, location };
  }
}

/** The positive atoms of a premise, and what it implies. `!A v B` counts as `A => B`. */
function asImplication(formula: Formula): { premises: Formula[]; conclusions: Formula[] } {
  if (formula.kind === "implies") {
    return {
      premises: formula.left.kind === "and" ? [...formula.left.operands] : [formula.left],
      conclusions: [formula.right],
    };
  }
  const operands = formula.kind === "or" ? formula.operands : [];
  return {
    premises: operands.flatMap((operand) => (operand.kind === "not" ? [operand.operand] : [])),
    conclusions: operands.filter((operand) => operand.kind !== "not"),
  };
}

/** Heavy implications with an open premise that no unit formula holds up. */
export function* pushedPremises({ model, open }: Subject): Generator<Diagnostic> {
  if (!open) return;
  const balanced = new Set<string>();
  for (const { formula, weight } of model.rules) {
    const unit = formula.kind === "not" ? formula.operand : formula;
    if (unit.kind === "atom" && weight !== 0) balanced.add(unit.predicate);
  }
  for (const { formula, weight = 0, location } of model.rules) {
    if (weight < HEAVY) continue;
    const { premises, conclusions } = asImplication(formula);
    const concluded = conclusions.flatMap(atomsOf).map(({ predicate }) => predicate);
    const pushed = premises.find(
      (premise) =>
        premise.kind === "atom" &&
        open.has(premise.predicate) &&
        !balanced.has(premise.predicate) &&
        !concluded.includes(premise.predicate),
    );
    if (!pushed || concluded.length === 0) continue;
    const advice = "close its predicate, or give it a unit formula to set its prior";
    yield {
      message: `the premise ${printFormula(pushed)} is open, and this rule will push it towards false, which also satisfies it; ${advice}`,
      location,
    };
  }
}

function overreaches(formula: Formula): boolean {
  if (formula.kind === "exists" && formula.body.kind === "implies") {
    const concluded = freeVariables(formula.body.right);
    if (formula.variables.every((name) => !concluded.includes(name))) return true;
  }
  return subformulas(formula).some(overreaches);
}

/** `EXIST y P(x, y) => Q(x)`, which holds as soon as one `y` makes the premise false. */
export function* overreachingQuantifiers({ model }: Subject): Generator<Diagnostic> {
  for (const { formula, location } of model.rules) {
    if (!overreaches(formula)) continue;
    const advice = "to quantify the premise alone, write `(EXIST y …) => …`";
    yield {
      message: `EXIST reaches over the whole implication, which is then almost always true; ${advice}`,
      location,
    };
  }
}
