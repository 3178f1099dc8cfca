import type { VNode } from "preact";
import { corpus, discard } from "./corpus.js";
import { save, show } from "./state.js";
import { text } from "./text.js";

/** The buttons that download labels in each format. */
export function Exports({ what }: { what: "labels" | "corpus" }): VNode {
  return (
    <span class="row">
      <span class="quiet">{text.export}</span>
      <button type="button" onClick={() => save(what, "json")}>
        JSON
      </button>
      <button type="button" onClick={() => save(what, "conllu")}>
        CoNLL-U
      </button>
    </span>
  );
}

/** The collected sentences, latest first. */
export function CorpusPanel(): VNode {
  const count = corpus.value.length;
  return (
    <section class="corpus" aria-label={text.corpus}>
      <header class="row">
        <h2>{text.corpus}</h2>
        <span class="quiet grow">{count > 0 ? text.sentences(count) : text.corpusEmpty}</span>
        {count > 0 && (
          <>
            <Exports what="corpus" />
            <a class="button primary" href="#/train/corrected">
              {text.trainOnIt}
            </a>
          </>
        )}
      </header>
      <ul>
        {corpus.value.toReversed().map((sentence) => (
          <li key={sentence.id}>
            <button type="button" class="recall" onClick={() => show(sentence.text ?? "")}>
              {sentence.text}
            </button>
            <button type="button" class="link" onClick={() => discard(sentence)}>
              {text.remove}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
