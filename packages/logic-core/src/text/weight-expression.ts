// pracmln's weights, such as `log(0.9/0.1)`, which it hands to Python's `eval`. Here they are arithmetic and no more.

import { Fault } from "./source.js";

const LONGEST = 500;
const TOKEN = /float\(['"]-?inf['"]\)|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\$?\w+|\*\*|\S/gi;
/** What pracmln's `logx` gives for 0. */
const LOG_OF_ZERO = -100;

function call(name: string, [x, y]: number[]): number | undefined {
  switch (name) {
    case "log":
      return y === undefined ? Math.log(x) : Math.log(x) / Math.log(y);
    case "logx":
      return x === 0 ? LOG_OF_ZERO : Math.log(x);
    case "exp":
      return Math.exp(x);
    case "sqrt":
      return Math.sqrt(x);
    case "pow":
      return x ** y;
    case "float":
      return x;
    default:
      return undefined;
  }
}

/** The types whose size an expression asks for. */
export function sizedTypes(text: string): string[] {
  return [...text.matchAll(/domSize\(([^()]*)\)/g)].map(([, type]) => type);
}

/** The value of the expression `text`, which stands at offset `start`. It may be infinite, but is never NaN. */
export function evaluateWeight(
  text: string,
  start: number,
  variables: ReadonlyMap<string, number>,
  sizeOf?: (type: string) => number,
): number {
  const fail = (why: string): never => {
    throw new Fault(`cannot read this weight: ${why}`, start, text.length);
  };
  if (text.length > LONGEST) fail(`it is longer than ${LONGEST} characters`);
  const tokens = [...(text.match(TOKEN) ?? [])].reverse();
  const accept = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;

  function closed<T>(value: T): T {
    return accept(")") ? value : fail("a `)` is missing");
  }

  function primary(): number {
    const token = tokens.pop() ?? fail("it ends too soon");
    if (token === "(") return closed(sum());
    if (/^float\(/i.test(token)) return token.includes("-") ? -Infinity : Infinity;
    if (/^\.?\d/.test(token)) return Number(token);
    if (token.startsWith("$")) return variables.get(token) ?? fail(`\`${token}\` is not defined`);
    if (!accept("(")) fail(`unexpected \`${token}\``);
    if (token === "domSize")
      return sizeOf?.(closed(tokens.pop() ?? "")) ?? fail("`domSize` belongs in a formula's weight");
    const args = [sum()];
    while (accept(",")) args.push(sum());
    return call(token, closed(args)) ?? fail(`\`${token}\` is not a known function`);
  }

  function signed(): number {
    if (accept("-")) return -signed();
    if (accept("+")) return signed();
    const base = primary();
    return accept("**") ? base ** signed() : base;
  }

  function product(): number {
    for (let value = signed(); ; ) {
      if (accept("*")) value *= signed();
      else if (accept("/")) value /= signed();
      else return value;
    }
  }

  function sum(): number {
    for (let value = product(); ; ) {
      if (accept("+")) value += product();
      else if (accept("-")) value -= product();
      else return value;
    }
  }

  const value = sum();
  if (tokens.length > 0) fail(`unexpected \`${tokens.pop()}\``);
  return Number.isNaN(value) ? fail("it is not a number") : value;
}
