import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tryModel } from "../label/state.js";
import { download } from "../shell/download.js";
import { figure } from "../shell/language.js";
import { text as shared } from "../shell/text.js";
import { Formula, Weights } from "../ui/formula.js";
import { Segmented } from "../ui/segmented.js";
import type { Trained } from "../worker/train.js";
import { ConfusionMatrix, Mistakes, RoleTable } from "./scores.js";
import { text } from "./text.js";

const scoreViews = { byRole: RoleTable, confusion: ConfusionMatrix, errors: Mistakes };
type View = keyof typeof scoreViews | "formulas";

function Formulas({ trained: { strongest, formulas } }: { trained: Trained }): VNode {
  return (
    <>
      <details>
        <summary>{text.allFormulas(formulas.length)}</summary>
        <ul class="templates">
          {formulas.map(({ formula, weights }) => (
            <li key={formula}>
              <Formula>{formula}</Formula>
              <span class="quiet">{formula.endsWith(".") ? shared.hard : text.weights(weights)}</span>
            </li>
          ))}
        </ul>
      </details>
      <h3>{text.strongest}</h3>
      <Weights formulas={strongest} />
    </>
  );
}

/** The headline scores of a trained model, and what can be done with it. */
export function Summary({ trained: { file, language, sentences, fromSample, scores } }: { trained: Trained }): VNode {
  return (
    <>
      <header class="row">
        <h2 class="grow">{text.ready}</h2>
        <button type="button" onClick={() => download(file.name, file)}>
          {text.download}
        </button>
        <button type="button" class="primary" disabled={!language} onClick={() => language && tryModel(file, language)}>
          {text.use}
        </button>
      </header>
      {!language && <p class="note">{text.noText}</p>}
      {scores && (
        <dl class="figures">
          {[
            ["F1", scores.all.f1] as const,
            [text.precision, scores.all.precision] as const,
            [text.recall, scores.all.recall] as const,
            ["F1 · A0 + A1", scores.core.f1] as const,
          ].map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure(value, 1)}</dd>
            </div>
          ))}
        </dl>
      )}
      <p class="quiet">
        {text.learnedFrom(sentences)}{" "}
        {scores ? (scores.crossValidated ? text.crossValidated : text.heldOut) : text.tooFew}{" "}
        {fromSample && text.easySample}
      </p>
    </>
  );
}

/** The scores in detail, and the formulas. */
export function Details({ trained }: { trained: Trained }): VNode {
  const { scores } = trained;
  const views: View[] = scores ? ["byRole", "confusion", "errors", "formulas"] : ["formulas"];
  const [view, setView] = useState(views[0]);
  const ScoreView = view === "formulas" ? undefined : scoreViews[view];
  return (
    <>
      <Segmented
        look="tabs"
        label={text.results}
        value={view}
        choices={views.map((name) => [name, text[name]])}
        onChange={setView}
      />
      <div class="view">{ScoreView && scores ? <ScoreView scores={scores} /> : <Formulas trained={trained} />}</div>
    </>
  );
}
