// Tuffy's `w: clause`, whose weight is the number in a column of the evidence. It becomes an ordinary scaled rule,
// `1. clause * ValueOf_type(w)`, and reading the evidence gives each number of that type itself as its value.

import type { Database } from "../database/database.js";
import { InputError } from "../errors.js";
import { atom, variable } from "../logic/build.js";
import { numberOf } from "../logic/built-ins.js";
import type { Model, PredicateDeclaration, Rule } from "../model.js";

const PREFIX = "ValueOf_";

/** Scales a rule by the value of its variable `column`, and declares the predicate that holds it. */
export function withWeightColumn(
  rule: Rule,
  column: string,
  type: string,
  predicates: Map<string, PredicateDeclaration>,
): Rule {
  const name = PREFIX + type;
  predicates.set(name, { name, types: [type], closed: true });
  return { ...rule, scale: atom(name, variable(column)) };
}

/** States the value of every number that stands in a weight column. */
export function addWeightColumns(database: Database, model: Model): void {
  if (model.dialect !== "tuffy") return;
  for (const table of [...database.tables.values()]) {
    model.predicates.get(table.name)?.types.forEach((type, position) => {
      if (!model.predicates.has(PREFIX + type) || table.name === PREFIX + type) return;
      for (let row = 0; row < table.size; row++) {
        const name = database.symbols.name(table.argument(row, position));
        const value = numberOf(name);
        if (!Number.isFinite(value))
          throw new InputError(`the weight \`${name}\` is not a number`, table.location(row));
        database.add(PREFIX + type, [name], { value });
      }
    });
  }
}
