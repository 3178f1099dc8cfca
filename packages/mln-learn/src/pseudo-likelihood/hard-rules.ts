// Hard formulas in pseudo-likelihood: a value that would break one more often than the data do has probability zero.

import { freeVariables, InputError, type Model, not, printFormula, variableTypes } from "@markov-logic/logic-core";
import { Counter } from "./counter.js";
import type { RuleCounter } from "./differences.js";
import { type Block, FALSE, type Rows } from "./rows.js";

/** Marks the slots that a hard rule forbids in the current world, and skips the rows that have no choice left. */
export function forbidSlots(hard: RuleCounter, rows: Rows, blocks: readonly Block[]): void {
  const { builder } = rows;
  for (const block of blocks) {
    hard.differences(rows, [block], (slot, value) => builder.add(slot, value));
    const { slots, values } = builder.take();
    const isBoolean = rows.targets[block.target].labels.length === 0;
    for (const [i, slot] of slots.entries()) {
      const isTrue = isBoolean && rows.observed[block.firstRow + slot - block.firstSlot] !== FALSE;
      if (isTrue ? values[i] < 0 : values[i] > 0) rows.forbidden[slot] = 1;
    }
    if (slots.length > 0) rows.skipForced(block);
  }
}

/** The number of groundings of a hard rule that the current world breaks. Any is an error, unless `skip`. */
export function countViolations(hard: RuleCounter, model: Model, rows: Rows, skip = false): number {
  let violations = 0;
  hard.counter.refresh();
  hard.counter.counts((count) => {
    violations += count;
    return false;
  });
  if (violations === 0 || skip) return violations;

  const { formula, text = printFormula(formula), location } = hard.rule;
  const { world } = rows;
  const variables = freeVariables(formula);
  const context = { model, world, types: variableTypes(formula, model) };
  const witness = new Counter(not(formula), context, { variables, keys: variables, direct: true });
  let binding: string[] = [];
  witness.refresh();
  witness.counts(() => {
    binding = variables.map((name, i) => `${name} = ${world.symbols.name(witness.values[witness.keys[i]])}`);
    return true;
  });
  const times = violations === 1 ? "once" : `${violations} times`;
  const example = binding.length > 0 ? `, as where ${binding.join(", ")}` : "";
  const message = `the training data break the hard formula \`${text}\` ${times}${example}`;
  throw new InputError(`${message}; --skip-violations learns from the rest`, location);
}
