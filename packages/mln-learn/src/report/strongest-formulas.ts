// The largest weights of a model, or of several learned from the same one.

import { type Model, type Rule, ruleText } from "@markov-logic/logic-core";

/** A formula, or one entry of its table. */
export interface WeightedFormula {
  readonly formula: string;
  /** The constants of a table's entry: `w = Dog, t = Noun`. */
  readonly bindings?: string;
  /** The mean over the models, 0 standing in where one lacks it. */
  readonly weight: number;
}

/** The `limit` weights of largest magnitude. */
export function strongestFormulas(models: readonly Model[], limit: number): WeightedFormula[] {
  const totals = new Map<string, WeightedFormula>();
  for (const { rules } of models) {
    // Far more than will be shown, so that an entry near the top of one model is also found in the others.
    for (const found of rules.flatMap((rule) => largestOf(rule, 50 * limit))) {
      const key = `${found.formula}\n${found.bindings}`;
      totals.set(key, { ...found, weight: (totals.get(key)?.weight ?? 0) + found.weight / models.length });
    }
  }
  return [...totals.values()]
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, limit);
}

function largestOf({ table, weight, perConstant = [], ...rule }: Rule, limit: number): WeightedFormula[] {
  const formula = ruleText({ ...rule, perConstant });
  if (!table) return weight === undefined ? [] : [{ formula, weight }];
  const smallest = table.weights.map(Math.abs).sort().at(-limit) ?? 0;
  const found: WeightedFormula[] = [];
  table.weights.forEach((value, entry) => {
    if (Math.abs(value) < smallest || value === 0) return;
    const constant = (i: number): string => table.constants[table.keys[entry * perConstant.length + i]];
    found.push({
      formula,
      weight: value,
      bindings: perConstant.map((name, i) => `${name} = ${constant(i)}`).join(", "),
    });
  });
  return found;
}
