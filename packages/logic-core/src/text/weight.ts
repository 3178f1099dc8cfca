// What may stand before a formula: its weight, the marks that constrain learning, and other tools' forms of both.

import type { Rule, Signature } from "../model.js";
import type { Grammar } from "./grammar.js";
import type { Scanner } from "./scanner.js";
import { Fault } from "./source.js";
import { evaluateWeight, sizedTypes } from "./weight-expression.js";

export interface Weighting extends Pick<Rule, "weight" | "factor" | "fixed" | "sign"> {
  /** Tuffy's `w: clause`: the variable whose value is each grounding's weight. */
  readonly column?: string;
}

export const WEIGHT = /[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?/y;
const DECIMAL_COMMA = /[-+]?\d+,\d+/y;
const UTILITY = /:\s*[-+]?\.?\d[\d.]*/y;
const EXPRESSION =
  /[-+(]*(?:(?:logx?|exp|sqrt|pow|float|domSize)\(|\$\w|[\d.]+(?:[eE][-+]?\d+(?=\*))?(?:(?:\*\*|[*/])-?|[+-])(?:[\d(.$]|log|exp\(|sqrt\(|pow\(|float\(|domSize\()|[\d.]+\))\S*(?=[ \t]+[^\s^=<>/])/y;

/** Throws if a number with a decimal comma stands at `start`. */
export function refuseDecimalComma(scanner: Scanner, start: number): void {
  const number = scanner.match(DECIMAL_COMMA, start)?.[0];
  if (number === undefined) return;
  throw new Fault(`\`${number}\` has a decimal comma; write \`${number.replace(",", ".")}\``, start, number.length);
}

function readExpression(
  scanner: Scanner,
  grammar: Grammar,
  signature: Signature,
  variables: ReadonlyMap<string, number>,
): Weighting | undefined {
  const text = scanner.match(EXPRESSION)?.[0];
  const head = text && /\w+/.exec(text)?.[0];
  if (!text || !head || signature.predicates.has(head) || signature.functions.has(head)) return undefined;
  grammar.notice("pracmln", "a weight expression", scanner);
  // Sizes are not known yet, so any large one checks the syntax.
  const weight = evaluateWeight(text, scanner.start, variables, () => 100);
  scanner.seek(scanner.start + text.length);
  if (sizedTypes(text).length === 0) return { weight };
  return { weight: 1, factor: text.replace(/\$\w+/g, (name) => `(${variables.get(name)})`) };
}

function readNumber(scanner: Scanner, grammar: Grammar): Weighting {
  const { start } = scanner;
  const text = scanner.match(WEIGHT)?.[0];
  if (text === undefined) return {};
  const end = start + text.length;
  // A number before a comparison is a term, and one that runs into a name is part of it.
  if (scanner.match(/[ \t]*[<>=≠≤≥]|[ \t]*!=/y, end) || (scanner.at("name") && scanner.end > end)) return {};
  refuseDecimalComma(scanner, start);
  const weight = Number(text);
  if (!Number.isFinite(weight))
    throw new Fault("this weight is too large; a hard formula ends in `.`", start, end - start);
  const dotted = scanner.text[end] === ".";
  if (dotted && scanner.match(/\.\d/y, end)) throw new Fault("this weight has two decimal points", start, end - start);
  scanner.seek(dotted ? end + 1 : end);
  // Tuffy and pracmln read `1.` as one point nought.
  const plain = !dotted || (/^[-+]?\d+$/.test(text) && (grammar.dialect === "tuffy" || grammar.dialect === "pracmln"));
  return plain ? { weight } : { weight, fixed: true };
}

/** Reads everything before the formula. The weight is infinite only where a pracmln expression says so. */
export function readWeighting(
  scanner: Scanner,
  grammar: Grammar,
  signature: Signature,
  variables: ReadonlyMap<string, number>,
): Weighting {
  if (scanner.at("name") && scanner.match(/[ \t]*:(?![-=])/y, scanner.end)) {
    grammar.notice("tuffy", "a weight column", scanner);
    const column = scanner.expect("name");
    scanner.next();
    return { weight: 1, fixed: true, column };
  }
  let weighting: Weighting;
  if (scanner.match(/@[-+]?\.?\d/y)) {
    grammar.notice("tuffy", "`@` before a weight", scanner);
    scanner.next();
    weighting = { ...readNumber(scanner, grammar), fixed: true };
    if (weighting.weight === undefined) throw scanner.unexpected("a weight");
  } else weighting = readExpression(scanner, grammar, signature, variables) ?? readNumber(scanner, grammar);
  const utility = scanner.match(UTILITY)?.[0];
  if (utility) throw new Fault("utilities (`weight:utility`) are not supported", scanner.start, utility.length);
  if (!scanner.accept("@")) return weighting;
  const sign = scanner.value.toLowerCase();
  if (sign !== "positive" && sign !== "negative") throw scanner.unexpected("`positive` or `negative`");
  scanner.next();
  return { ...weighting, sign: sign === "positive" ? 1 : -1 };
}
