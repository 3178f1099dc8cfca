import type { WeightedFormula } from "@markov-logic/mln-learn";
import type { VNode } from "preact";
import { figure } from "../shell/language.js";
import { text } from "../shell/text.js";

const symbols = new Map(Object.entries({ " ^ ": " ∧ ", " v ": " ∨ ", " => ": " ⇒ ", " <=> ": " ⇔ " }));
const syntax = /"(?:[^"\\]|\\.)*"|`[^`]*`| (?:\^|v|=>|<=>) |(?<![\p{L}\d_])[\p{L}\d_]+(?=\()/u;
/** In a role model an atom's tokens come first, and all but `Candidate` end with a value. */
const tokenNumber = /(?<=\()\d+(?=[,)])|(?<=\(\w+, )\d+(?=,)|(?<=Candidate\(\d+, )\d+/u;
const pieces = new RegExp(`(${syntax.source}|${tokenNumber.source})`, "u");

interface Wording {
  /** For a ground formula of a role model: the sentence's words, shown in place of their numbers. */
  readonly words?: readonly string[];
}

/** A formula, typeset: predicates stand out and connectives are the logician's. */
export function Formula({ children, words }: { children: string } & Wording): VNode {
  const parts = children.split(pieces).map((piece, at) => {
    // Lines break between atoms rather than inside them.
    if (at % 2 === 0) return piece.replaceAll(", ", ",\u00a0");
    if (/^["`]/.test(piece)) return piece;
    if (/^\d+$/.test(piece)) return words ? <var key={at}>{words[Number(piece) - 1] ?? piece}</var> : piece;
    return symbols.has(piece) ? <i key={at}>{symbols.get(piece)}</i> : <b key={at}>{piece}</b>;
  });
  return <code class="formula">{parts}</code>;
}

function signed(weight: number): string {
  const sign = weight < 0 ? "−" : "+";
  return (Math.abs(weight) < 0.005 ? "" : sign) + figure(Math.abs(weight), 2);
}

/** Formulas beside their weights, each with a bar. An infinite weight is a hard formula. */
export function Weights({ formulas, words }: { formulas: readonly WeightedFormula[] } & Wording): VNode {
  const largest = Math.max(1e-9, ...formulas.map(({ weight }) => Math.abs(weight)).filter(Number.isFinite));
  return (
    <ul class="weights">
      {formulas.map(({ formula, bindings, weight }, at) => (
        <li key={at} class={weight < 0 ? "against" : "for"}>
          <span class="weight" style={{ "--share": `${Math.min(1, Math.abs(weight) / largest)}` }}>
            {Number.isFinite(weight) ? signed(weight) : text.hard}
          </span>
          <span>
            <Formula words={words}>{formula}</Formula>
            {bindings && <code class="bindings">{bindings}</code>}
          </span>
        </li>
      ))}
    </ul>
  );
}
