import type { WeightedFormula } from "@markov-logic/mln-learn";
import type { VNode } from "preact";
import { figure } from "../shell/language.js";
import { text } from "../shell/text.js";

const symbols = new Map(Object.entries({ " ^ ": " ∧ ", " v ": " ∨ ", " => ": " ⇒ ", " <=> ": " ⇔ " }));
const pieces = /("(?:[^"\\]|\\.)*"|`[^`]*`| (?:\^|v|=>|<=>) |(?<![\p{L}\d_])[\p{L}\d_]+(?=\())/u;

/** A formula, typeset: predicates stand out and connectives are the logician's. */
export function Formula({ children }: { children: string }): VNode {
  const parts = children.split(pieces).map((piece, at) => {
    // Lines break between atoms rather than inside them.
    if (at % 2 === 0) return piece.replaceAll(", ", ",\u00a0");
    if (/^["`]/.test(piece)) return piece;
    return symbols.has(piece) ? <i key={at}>{symbols.get(piece)}</i> : <b key={at}>{piece}</b>;
  });
  return <code class="formula">{parts}</code>;
}

/** Formulas beside their weights, each with a bar. An infinite weight is a hard formula. */
export function Weights({ formulas }: { formulas: readonly WeightedFormula[] }): VNode {
  const largest = Math.max(1e-9, ...formulas.map(({ weight }) => Math.abs(weight)).filter(Number.isFinite));
  return (
    <ul class="weights">
      {formulas.map(({ formula, bindings, weight }, at) => (
        <li key={at} class={weight < 0 ? "against" : "for"}>
          <span class="weight" style={{ "--share": `${Math.min(1, Math.abs(weight) / largest)}` }}>
            {Number.isFinite(weight) ? (weight < 0 ? "−" : "+") + figure(Math.abs(weight), 2) : text.hard}
          </span>
          <span>
            <Formula>{formula}</Formula>
            {bindings && <code class="bindings">{bindings}</code>}
          </span>
        </li>
      ))}
    </ul>
  );
}
