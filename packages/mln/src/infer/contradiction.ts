import { InputError, printRule } from "@markov-logic/logic-core";
import type { Problem } from "./problem.js";

/** The error for a problem that is known to have no possible world. */
export async function contradiction({ model }: Problem): Promise<InputError> {
  const hard = model.rules.filter((rule) => rule.hard);
  return new InputError([
    { message: "no world satisfies the hard formulas and the evidence together" },
    ...hard.map((rule) => ({ message: `hard formula ${printRule(rule)}`, location: rule.location })),
  ]);
}
