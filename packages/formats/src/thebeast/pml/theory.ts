// What a PML file says, before translation. Formulas are logic-core's, with four forms that only PML has: the variable
// `_`, the atom `undefined(w(…))`, the functions `bins`, `double` and `abs`, and a cardinality bound that is a variable.

import type { Application, Formula, Location, Term } from "@markov-logic/logic-core";

export const WILDCARD = "_";
export const UNDEFINED = "undefined";
const BOOL = "Bool";

/** Whether a type is `Int` or `Double`, whose constants nobody lists. */
export const isNumeric = (type: string): boolean => type === "Int" || type === "Double";

export interface PmlType {
  /** Declared with `...`: the data may add constants. */
  readonly open: boolean;
  /** Spelt as declared, with or without double quotes. */
  readonly constants: readonly string[];
}

export interface PmlPredicate {
  readonly types: readonly string[];
  readonly location: Location;
}

export interface WeightFunction extends PmlPredicate {
  readonly sign?: 1 | -1;
}

/** An auxiliary predicate is a hidden one that is not scored, and whose gold atoms follow from hard factors. */
export type Role = "observed" | "hidden" | "global" | "auxiliary";

export interface Factor {
  /** The type of each variable. Those under a cardinality have names of their own. */
  readonly types: ReadonlyMap<string, string>;
  /** The conjuncts after `if`. */
  readonly condition: readonly Formula[];
  readonly formula: Formula;
  readonly hard: boolean;
  readonly weight?: Application;
  /** What multiplies the weight function, or stands in its place. */
  readonly scale?: Term;
  /** The variable that is the bound of each cardinality whose own `bound` is NaN. */
  readonly bound?: string;
  readonly location: Location;
}

/** The declarations and factors of a script and all that it includes. */
export class Theory {
  readonly types = new Map<string, PmlType>([[BOOL, { open: false, constants: ["true", "false"] }]]);
  readonly predicates = new Map<string, PmlPredicate>();
  /** A predicate with no role is observed. */
  readonly roles = new Map<string, Role>();
  readonly functions = new Map<string, WeightFunction>();
  /** The name of the latest function, for each name that was declared as a weight function more than once. */
  readonly redeclared = new Map<string, string>();
  readonly factors: Factor[] = [];
  readonly acyclic = new Map<string, Location>();

  /** The names of the types that the script declares. */
  declaredTypes(): string[] {
    return [...this.types.keys()].filter((name) => name !== BOOL);
  }

  /** The weight function that a name means at this point of the script. */
  functionNamed(name: string): string {
    return this.redeclared.get(name) ?? name;
  }

  /** Whether inference decides the predicate's atoms. */
  isHidden(predicate: string): boolean {
    const role = this.roles.get(predicate);
    return role === "hidden" || role === "auxiliary";
  }

  /** The predicates with any of the roles, in order of declaration. */
  withRole(...roles: Role[]): string[] {
    return [...this.predicates.keys()].filter((name) => roles.includes(this.roles.get(name) ?? "observed"));
  }
}

/** A value in a command. `null` is `*`, which matches anything. */
export type Value = string | number | boolean | null;

/** A dotted name, such as `evalrestrict.arg(*, "V")`. */
export interface Property {
  readonly path: readonly string[];
  readonly args?: readonly Value[];
}

/** The worlds from the first number up to, but not including, the second, counted from 0. */
export type Range = readonly [from: number, to: number];

export type Action =
  | { readonly verb: "load corpus"; readonly path: string; readonly dump: boolean; readonly range?: Range }
  | { readonly verb: "load global"; readonly path: string; readonly predicate?: string }
  | { readonly verb: "load weights" | "save weights"; readonly path: string; readonly dump: boolean }
  | { readonly verb: "load instances" | "save instances" | "save types"; readonly path: string }
  | { readonly verb: "save corpus"; readonly path?: string; readonly range?: Range }
  | { readonly verb: "test"; readonly path?: string }
  | { readonly verb: "learn"; readonly epochs?: number }
  | { readonly verb: "next"; readonly steps: number }
  | { readonly verb: "set"; readonly property: Property; readonly value: Value }
  | { readonly verb: "print"; readonly property: Property }
  | { readonly verb: "inspect"; readonly name: string }
  | { readonly verb: "collect" | "solve" | "clear atoms" };

/** One step of a script. Its paths are relative to `location.file`. */
export type Command = Action & { readonly location: Location };
