// The literals of candidate rules, and their canonical form.

/** A variable's number where not negative, and otherwise `~id` for the constant with that symbol id. */
export type Argument = number;

/** An atom, its negation, or an inequality. */
export interface Literal {
  /** A predicate, or `EQUALS`. */
  readonly predicate: string;
  readonly args: readonly Argument[];
  readonly negated: boolean;
}

/** Literals over typed variables. The first `arity` variables are the head's, and the rest are local. */
export interface Conjunction {
  readonly literals: readonly Literal[];
  readonly types: readonly string[];
  readonly arity: number;
}

/** Used only negated, as an inequality. */
export const EQUALS = "=";

/** The literal `left != right`. */
export function inequality(left: Argument, right: Argument): Literal {
  return { predicate: EQUALS, args: [left, right], negated: true };
}

/** Replaces each variable by `image` of it. */
export function rename(literals: readonly Literal[], image: (variable: number) => Argument): Literal[] {
  return literals.map((literal) => ({ ...literal, args: literal.args.map((arg) => (arg < 0 ? arg : image(arg))) }));
}

const label = ({ predicate, negated }: Literal): string => (negated ? `~${predicate}` : predicate);

/** Every order of `literals` that is sorted by sign and predicate. */
function orders(literals: readonly Literal[]): Literal[][] {
  if (literals.length <= 1) return [[...literals]];
  const least = literals.map(label).sort()[0];
  return literals.flatMap((first, i) =>
    label(first) === least ? orders(literals.toSpliced(i, 1)).map((rest) => [first, ...rest]) : [],
  );
}

/**
 * The one spelling that a conjunction shares with all that differ from it by the order of literals and the names of
 * local variables. Repeated literals and unused local variables are dropped.
 */
export function canonical({ literals, types, arity }: Conjunction): Conjunction & { readonly key: string } {
  let best: (Conjunction & { key: string }) | undefined;
  const inequalities = literals.filter(({ predicate }) => predicate === EQUALS);
  for (const order of orders(literals.filter(({ predicate }) => predicate !== EQUALS))) {
    const seen = Array.from({ length: arity }, (_, variable) => variable);
    const number = (variable: number): number =>
      seen.includes(variable) ? seen.indexOf(variable) : seen.push(variable) - 1;
    const atoms = rename(order, number);
    const tests = rename(inequalities, number)
      .map(({ args }) => inequality(Math.min(...args), Math.max(...args)))
      .sort((a, b) => a.args[0] - b.args[0] || a.args[1] - b.args[1]);
    const spelt = new Map([...atoms, ...tests].map((literal) => [`${label(literal)}(${literal.args})`, literal]));
    const key = [...spelt.keys()].join("");
    if (best && best.key <= key) continue;
    best = { key, arity, literals: [...spelt.values()], types: seen.map((variable) => types[variable]) };
  }
  return best as Conjunction & { key: string };
}

/** The groups of literals that local variables tie together. Given the head, they are independent. */
export function connectedGroups({ literals, arity }: Conjunction): Literal[][] {
  let groups: Literal[][] = [];
  for (const literal of literals) {
    const touches = (group: Literal[]): boolean =>
      group.some(({ args }) => args.some((arg) => arg >= arity && literal.args.includes(arg)));
    groups = [...groups.filter((group) => !touches(group)), [...groups.filter(touches).flat(), literal]];
  }
  return groups;
}

/** Whether a connected group says something about the head or the whole world, can be true, and binds its local variables by positive atoms. */
export function isSensible({ literals, arity }: Conjunction): boolean {
  const positive = literals.filter(({ negated }) => !negated);
  const isBound = (arg: Argument): boolean => arg < arity || positive.some(({ args }) => args.includes(arg));
  const isPossible = ({ predicate, args }: Literal): boolean =>
    predicate === EQUALS
      ? args[0] !== args[1]
      : !positive.some((other) => other.predicate === predicate && other.args.every((arg, i) => arg === args[i]));
  const anchors = positive.length > 0 ? positive : literals;
  return (
    anchors.some(({ args }) => args.length === 0 || args.some((arg) => arg >= 0 && arg < arity)) &&
    literals.every((literal) => !literal.negated || (literal.args.every(isBound) && isPossible(literal)))
  );
}
