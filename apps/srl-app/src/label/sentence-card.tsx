import type { Sentence } from "@markov-logic/srl";
import type { VNode } from "preact";
import { collect, corpus } from "./corpus.js";
import { keyOf } from "./corrections.js";
import { Diagram } from "./diagram.js";
import { Inspector, predicateFor } from "./inspector.js";
import { correct, corrections, type Selection, select, selection } from "./state.js";
import { text } from "./text.js";

/** The selection within a sentence. Until the user chooses, it is the first role of the first sentence. */
function selectedIn(sentence: Sentence, index: number): Selection | undefined {
  const head = sentence.predicates?.flatMap((predicate) => predicate.arguments)[0]?.head;
  const chosen = selection.value ?? (head === undefined ? undefined : { sentence: 0, head });
  if (chosen?.sentence !== index || chosen.head > sentence.tokens.length) return undefined;
  return { ...chosen, predicate: predicateFor(sentence, chosen) };
}

/** One labelled sentence, with the inspector if the selection is in it. */
export function SentenceCard({ sentence, index }: { sentence: Sentence; index: number }): VNode {
  const key = keyOf(sentence);
  const own = corrections.value[key];
  const selected = selectedIn(sentence, index);
  return (
    <article class="card sentence">
      <Diagram
        sentence={sentence}
        pins={own?.pins ?? []}
        selected={selected}
        onSelect={(head, predicate) => select({ sentence: index, head, predicate })}
      />
      <div class="row actions">
        <span class="quiet grow">{sentence.predicates?.length ? text.hint : text.noPredicate}</span>
        {own && (
          <button type="button" class="link" onClick={() => correct(sentence, undefined)}>
            {text.undoAll}
          </button>
        )}
        {corpus.value.some((kept) => kept.text === sentence.text) ? (
          <span class="kept">{text.kept}</span>
        ) : (
          <button type="button" class="link" onClick={() => collect(sentence)}>
            {text.keep}
          </button>
        )}
      </div>
      {selected && <Inspector sentence={sentence} selected={selected} />}
    </article>
  );
}
