// Declarations of domains, predicates and functions.

import type { Domain, FunctionDeclaration, PredicateDeclaration, Signature } from "../model.js";
import type { FormulaParser } from "./formula-parser.js";
import type { Grammar } from "./grammar.js";
import { operatorAt } from "./operators.js";
import type { Scanner } from "./scanner.js";
import { Fault } from "./source.js";

const MOST_ARGUMENTS = 100;
const INTEGER = /^-?\d{1,15}$/;

/** Reads `{A, B}` or `{1, ..., 9}`. */
export function readDomain(scanner: Scanner, formulas: FormulaParser): Domain {
  const constants: string[] = [];
  const ranges: [number, number][] = [];
  scanner.expect("{");
  while (!scanner.at("}")) {
    const { start } = scanner;
    const dots = scanner.at("...");
    if (!dots) constants.push(formulas.constant());
    if (scanner.accept("...")) {
      scanner.accept(",");
      const [first, last] = [constants.pop() ?? "", formulas.constant()];
      if (!INTEGER.test(first) || !INTEGER.test(last) || Number(first) > Number(last)) {
        throw new Fault("a range runs from an integer up to another, as in `{1, ..., 9}`", start, 3);
      }
      if (constants.length === 1 && INTEGER.test(constants[0]) && Number(first) - Number(constants[0]) !== 1) {
        throw new Fault("a range has no step; list the values, or declare the type on two lines", start, 3);
      }
      ranges.push([Number(first), Number(last)]);
    }
    if (!scanner.accept(",")) break;
  }
  scanner.expect("}", "`,` or `}`");
  return { constants, ranges };
}

interface Parameters {
  readonly types: string[];
  /** For each argument `!`, `?` or nothing. */
  readonly marks: string[];
  readonly named: boolean;
}

function readParameters(scanner: Scanner): Parameters | undefined {
  const types: string[] = [];
  const marks: string[] = [];
  let named = false;
  if (scanner.startsLine || !scanner.accept("(") || scanner.accept(")")) return { types, marks, named };
  do {
    if (!scanner.at("name")) return undefined;
    if (types.length === MOST_ARGUMENTS) throw scanner.fault(`there may be at most ${MOST_ARGUMENTS} arguments`);
    types.push(scanner.expect("name"));
    if (!scanner.startsLine && scanner.accept("name")) named = true;
    marks.push(scanner.accept("!") ? "!" : scanner.accept("?") ? "?" : "");
  } while (scanner.accept(","));
  return scanner.accept(")") ? { types, marks, named } : undefined;
}

function exclusiveOf(marks: readonly string[], start: number): Pick<PredicateDeclaration, "exclusive"> {
  const positions = marks.flatMap((mark, position) => (mark ? [position] : []));
  if (marks.includes("!") && marks.includes("?")) throw new Fault("a declaration cannot mix `!` and `?`", start);
  return positions.length === 0 ? {} : { exclusive: { positions, optional: marks.includes("?") } };
}

/**
 * Reads the statement as a declaration if it is one. Otherwise returns nothing, with the scanner somewhere inside it.
 * As in Alchemy, `P(x)` declares `P` the first time and is a formula afterwards.
 */
export function readDeclaration(
  scanner: Scanner,
  grammar: Grammar,
  signature: Signature,
): PredicateDeclaration | FunctionDeclaration | undefined {
  const { start } = scanner;
  if (scanner.match(/\*\*\w/y)) throw scanner.fault("Tuffy's `**` declarations are not supported; write one `*`");
  const closed = scanner.accept("*") ? true : scanner.accept("?") ? false : undefined;
  if (!scanner.at("name")) return undefined;
  let name = scanner.expect("name");
  let returns: string | undefined;
  if (closed === undefined && scanner.at("name") && !scanner.startsLine) {
    [returns, name] = [name, scanner.expect("name")];
    if (signature.predicates.has(name) && returns !== "NOT" && !/^(?:exists?|forall)$/i.test(returns)) {
      const advice = /^(?:inf|infinity)$/i.test(returns) ? "; a hard formula ends in `.`" : "";
      throw new Fault(`\`${returns}\` is not a weight${advice}`, start, returns.length);
    }
    if (!scanner.at("(") || /^(?:exists?|forall)$/i.test(returns)) return undefined;
  }
  const parameters = readParameters(scanner);
  if (!parameters || operatorAt(scanner, grammar, signature.predicates) || scanner.match(/:-(?!\d)|:=/y))
    return undefined;
  if (!scanner.startsLine && !(grammar.freeForm && scanner.match(/[*\w]/y))) return undefined;
  const { types, marks, named } = parameters;
  const location = scanner.source.locate(start);
  if (returns !== undefined) return marks.some(Boolean) ? undefined : { name, types, returns, location };
  if (signature.predicates.has(name) && closed !== false && !named && !marks.some(Boolean)) return undefined;
  if (types.length === 0 && /^(?:true|false)$/i.test(name)) return undefined;
  if (named) grammar.notice("tuffy", "named arguments", location);
  return { name, types, ...exclusiveOf(marks, start), ...(closed !== undefined && { closed }), location };
}
