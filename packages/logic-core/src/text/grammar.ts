// The dialect that a text is being read in, and the signs in it of another tool's syntax. Every dialect's syntax is
// accepted on every reading; if the signs point elsewhere, the text is read again with that tool's meaning.

import type { Location } from "../errors.js";
import type { Dialect } from "../model.js";
import type { Scanner } from "./scanner.js";

/** The dialects, each with its tool's name. */
export const DIALECTS: Readonly<Record<Dialect, string>> = {
  alchemy: "Alchemy",
  tuffy: "Tuffy",
  lomrf: "LoMRF",
  pracmln: "pracmln",
};

/** The dialect that a name stands for, in any letter case. */
export function dialectNamed(name: string): Dialect | undefined {
  return Object.keys(DIALECTS).find((dialect): dialect is Dialect => dialect === name.toLowerCase());
}

/** A piece of syntax that only one tool has. */
export interface Sign {
  readonly dialect: Dialect;
  readonly what: string;
  readonly location: Location;
}

export class Grammar {
  dialect: Dialect | undefined;
  /** Whether only `?x` is a variable. */
  readonly prac: boolean;
  /** Whether a comma outside brackets ends a formula, as in a list of queries. */
  commaSeparates = false;
  sawPrac = false;
  private first: Sign | undefined;
  /** Tuffy and LoMRF both have `:-`, so it decides only when nothing else does. */
  private neck: Sign | undefined;

  constructor(dialect?: Dialect, prac = false) {
    this.dialect = dialect;
    this.prac = prac;
  }

  get sign(): Sign | undefined {
    return this.first ?? this.neck;
  }

  /** Whether statements may share a line, or a weight stand on its own. */
  get freeForm(): boolean {
    return this.dialect === "tuffy" || this.dialect === "lomrf";
  }

  /** Records a sign at a location, or at a scanner's current token. */
  notice(dialect: Dialect, what: string, at: Scanner | Location): void {
    this.first ??= { dialect, what, location: "line" in at ? at : at.source.locate(at.start) };
  }

  noticePrac(what: string, at: Scanner | Location): void {
    this.sawPrac = true;
    this.notice("pracmln", what, at);
  }

  noticeNeck(dialect: Dialect, scanner: Scanner): void {
    this.neck ??= { dialect, what: "`:-`", location: scanner.source.locate(scanner.start) };
  }

  noticeOperator(scanner: Scanner): void {
    const { value } = scanner;
    if (value === ",") this.notice("tuffy", "a comma for `^`", scanner);
    else if (["&&", "||", "AND", "OR", "<>"].includes(value)) this.notice("tuffy", `\`${value}\``, scanner);
    else if (value === "=<") this.notice("lomrf", "`=<`", scanner);
    else if (value === "=/=") this.notice("pracmln", "`=/=`", scanner);
  }
}
