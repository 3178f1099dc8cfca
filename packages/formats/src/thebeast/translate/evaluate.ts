// The values of PML terms, on symbol ids.

import type { Symbols, Term } from "@markov-logic/logic-core";

/** Reads the values of a join's variables. */
export type Evaluator = (values: Int32Array) => number;

/**
 * The first bin whose upper edge the size of `value` does not pass, with the sign of `value`. This is what theBeast
 * computes, though its manual describes the edges as lower ones.
 */
function bin(edges: readonly number[], value: number): number {
  let index = 0;
  while (index < edges.length && Math.abs(value) > edges[index]) index++;
  return value < 0 ? 0 - index : index;
}

/** The number that a term stands for. `variables` lists the join's variables by position. */
export function numberEvaluator(term: Term, variables: readonly string[], symbols: Symbols): Evaluator {
  if (term.kind === "constant") return () => Number(term.name);
  if (term.kind === "variable") {
    const at = variables.indexOf(term.name);
    return (values) => {
      const integer = symbols.integer(values[at]);
      return Number.isNaN(integer) ? Number(symbols.name(values[at])) : integer;
    };
  }
  const args = term.args.map((arg) => numberEvaluator(arg, variables, symbols));
  const [first, last] = [args[0], args[args.length - 1]];
  if (term.name === "+") return (values) => first(values) + last(values);
  if (term.name === "-") return (values) => first(values) - last(values);
  if (term.name === "*") return (values) => first(values) * last(values);
  if (term.name === "min") return (values) => Math.min(first(values), last(values));
  if (term.name === "max") return (values) => Math.max(first(values), last(values));
  if (term.name === "abs") return (values) => Math.abs(first(values));
  if (term.name === "double") return first;
  const edges = term.args.slice(0, -1).map(({ name }) => Number(name));
  return (values) => bin(edges, last(values));
}

/** The symbol id of a term's value. */
export function symbolEvaluator(term: Term, variables: readonly string[], symbols: Symbols): Evaluator {
  if (term.kind === "constant") {
    const id = symbols.intern(term.name);
    return () => id;
  }
  if (term.kind === "variable") {
    const at = variables.indexOf(term.name);
    return (values) => values[at];
  }
  const evaluate = numberEvaluator(term, variables, symbols);
  return (values) => {
    const value = evaluate(values);
    return Number.isInteger(value) ? symbols.ofInteger(value) : symbols.intern(String(value));
  };
}
