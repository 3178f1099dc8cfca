// "If P(x, y) and P(x, z) then y = z" is how Alchemy's users write "at most one". Read as a bound, it grounds to one
// feature for each x in place of one for each pair, and the relaxation of a matching becomes exact.

import { cardinality, type Formula, type Model, subformulas, type Term, toNnf } from "@markov-logic/logic-core";

/** The model with each hard rule of that shape as a cardinality bound. Rules keep their places, text and meaning. */
export function withAtMostOne(model: Model): Model {
  const rules = model.rules.map((rule) => {
    const formula = rule.hard && isSmall(rule.formula) ? asBound(toNnf(rule.formula)) : undefined;
    return formula ? { ...rule, formula } : rule;
  });
  return { ...model, rules };
}

/** Whether it has three leaves and no `<=>`, so that its normal form is as small. */
function isSmall(formula: Formula): boolean {
  const leaves = (part: Formula): number => {
    if (part.kind === "atom" || part.kind === "comparison") return 1;
    if (part.kind === "iff") return Infinity;
    return subformulas(part).reduce((sum, each) => sum + leaves(each), 0);
  };
  return leaves(formula) === 3;
}

function asBound(clause: Formula): Formula | undefined {
  if (clause.kind !== "or") return undefined;
  const [first, second] = clause.operands.flatMap((part) =>
    part.kind === "not" && part.operand.kind === "atom" ? [part.operand] : [],
  );
  const equal = clause.operands.map(equatedVariables).find((pair) => pair !== undefined);
  if (!second || !equal || first.predicate !== second.predicate) return undefined;
  const position = first.args.findIndex((arg) => arg.kind === "variable" && equal.includes(arg.name));
  if (position < 0) return undefined;
  const isEquated = (term: Term): boolean => term.kind === "variable" && equal.includes(term.name);
  const fits = first.args.every((one, at) => {
    const other = second.args[at];
    if (at === position) return isEquated(other) && one.name !== other.name;
    return one.kind !== "application" && one.kind === other.kind && one.name === other.name && !isEquated(one);
  });
  return fits ? cardinality([first.args[position].name], first, "<=", 1) : undefined;
}

/** The names in `y = z` or `!(y != z)`. */
function equatedVariables(literal: Formula): string[] | undefined {
  const [test, operator] = literal.kind === "not" ? [literal.operand, "!="] : [literal, "="];
  if (test.kind !== "comparison" || test.operator !== operator) return undefined;
  return test.left.kind === "variable" && test.right.kind === "variable"
    ? [test.left.name, test.right.name]
    : undefined;
}
