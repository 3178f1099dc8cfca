// Training worlds keep their own constants, but they must agree on what the labels are.

import { atomsOf, type Database, type Domain, type Model } from "@markov-logic/logic-core";

/** The types under `!` or `?`, or under `+` in a predicted predicate. */
function labelTypes(model: Model, predicted: readonly string[]): Set<string> {
  const labels = new Set<string>();
  for (const { types, exclusive } of model.predicates.values()) {
    const positions = exclusive?.positions ?? [];
    // In `Parent(node, node!)` the labels are the world's own objects.
    const keyTypes = types.filter((_, position) => !positions.includes(position));
    for (const position of positions) if (!keyTypes.includes(types[position])) labels.add(types[position]);
  }
  for (const { formula, perConstant } of model.rules) {
    if (perConstant === undefined) continue;
    for (const { predicate, args } of atomsOf(formula).filter((atom) => predicted.includes(atom.predicate))) {
      const types = model.predicates.get(predicate)?.types ?? [];
      for (const [i, arg] of args.entries())
        if (arg.kind === "variable" && perConstant.includes(arg.name)) labels.add(types[i]);
    }
  }
  return labels;
}

/** The model with the constants of all `worlds` declared for its label types and for the types that it declares. */
export function poolDomains(model: Model, worlds: Iterable<Database>, predicted: readonly string[]): Model {
  const types = [...labelTypes(model, predicted), ...model.domains.keys()];
  const pools = new Map(
    types.map((type) => [type, { names: new Set<string>(), ranges: new Map<string, Domain["ranges"][number]>() }]),
  );
  const declare = (type: string, { constants, ranges }: Domain): void => {
    const pool = pools.get(type);
    for (const name of constants) pool?.names.add(name);
    for (const range of ranges) pool?.ranges.set(range.join(), range);
  };
  for (const [type, domain] of model.domains) declare(type, domain);
  for (const { domains, tables, functions, symbols } of worlds) {
    for (const [type, domain] of domains) declare(type, domain);
    for (const table of [...tables.values(), ...functions.values()]) {
      const returns = functions.get(table.name) === table ? model.functions.get(table.name) : undefined;
      const columns = returns ? [...returns.types, returns.returns] : (model.predicates.get(table.name)?.types ?? []);
      columns.forEach((type, position) => {
        const names = pools.get(type)?.names;
        for (let row = 0; names !== undefined && row < table.size; row++) {
          names.add(symbols.name(position === table.arity ? table.value(row) : table.argument(row, position)));
        }
      });
    }
  }
  const domains = new Map(model.domains);
  for (const [type, pool] of pools) {
    const ranges = [...pool.ranges.values()];
    const inRange = (name: string): boolean =>
      String(Number.parseInt(name, 10)) === name &&
      ranges.some(([first, last]) => Number(name) >= first && Number(name) <= last);
    const constants = [...pool.names].filter((name) => ranges.length === 0 || !inRange(name));
    if (constants.length + ranges.length > 0) domains.set(type, { constants, ranges });
  }
  return { ...model, domains };
}
