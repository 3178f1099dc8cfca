// Formulas carry no positions, so a type error is placed by finding the name at fault again in the text.

import { Scanner } from "./scanner.js";
import { Fault, type Source } from "./source.js";

/** A fault at the first token `name` between two offsets, or else at the first offset. */
export function locateName(message: string, name: string, source: Source, from: number, to: number): Fault {
  const scanner = new Scanner(source);
  for (scanner.seek(from); scanner.start < to; scanner.next()) {
    if (scanner.value === name) return scanner.fault(message);
  }
  return new Fault(message, from);
}
