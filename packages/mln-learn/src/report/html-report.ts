// An evaluation as one HTML page, with no script and nothing to fetch.

import type { Model } from "@markov-logic/logic-core";
import type { CrossValidation } from "../evaluation/cross-validate.js";
import type { Evaluation } from "../evaluation/evaluate.js";
import { charts } from "./charts.js";
import { html, Markup } from "./markup.js";
import { confusionRows, formatScore, remarks, scoreNames, scoreRows } from "./score-table.js";
import { strongestFormulas } from "./strongest-formulas.js";
import { STYLE } from "./style.js";

/** What a report says beside the scores. */
export interface ReportOptions {
  readonly title?: string;
  /** The names of the worlds, for naming folds. */
  readonly names?: readonly string[];
  /** The model whose formulas to list. A cross-validation lists those of its folds. */
  readonly model?: Model;
}

const FORMULAS_SHOWN = 25;
const HEADLINES = ["aucPr", "aucRoc", "cll", "f1", "accuracy"] as const;

/** A self-contained page with the scores, the curves and the strongest formulas. */
export function htmlReport(result: Evaluation | CrossValidation, options: ReportOptions = {}): string {
  const { title = "Evaluation", names = [], model } = options;
  const folds = "folds" in result ? result.folds : undefined;
  const models = folds?.map((fold) => fold.model) ?? (model ? [model] : []);
  const method = folds
    ? `Cross-validation in ${folds.length} folds. Headline figures are means over the folds; bold lines pool their predictions, and each faint line is one fold.`
    : "The query atoms were hidden, inferred together, and all scored.";
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Markup(STYLE)}</style></head>
<body><h1>${title}</h1><p>${method}</p>
${!result.converged && html`<p class="warning">Learning or inference ended before its stated accuracy.</p>`}
${result.predicates.map((_, index) => predicateSection(result, index, names))}
${models.length > 0 && formulaSection(models)}
</body></html>
`.text;
}

function predicateSection(result: Evaluation | CrossValidation, index: number, names: readonly string[]): Markup {
  const scores = result.predicates[index];
  // Of two classes, the rarer is the one that people look for.
  const rarer =
    scores.classes?.length === 2 ? scores.classes.toSorted((a, b) => a.positives - b.positives)[0] : undefined;
  const shown = rarer ?? scores;
  const headline = "folds" in result ? result.means[index] : { ...shown, accuracy: (scores.labels ?? scores).accuracy };
  const folds = "folds" in result ? result.folds.map((fold) => fold.predicates[index]) : [];
  return html`<section><h2>${scores.predicate}</h2><p>${scores.count} atoms, ${scores.positives} of them true; ${remarks(scores)}.${rarer && html` The headline figures and curves are those of the class ${rarer.label}.`}</p>
<dl>${HEADLINES.map((score) => html`<div><dt>${scoreNames[score]}</dt><dd>${formatScore(headline[score])}</dd></div>`)}</dl>
${charts(shown, folds)}${table(scoreRows(result, index, names), "wide")}${table(confusionRows(scores), "")}</section>`;
}

function table([header, ...rows]: readonly (readonly string[])[], style: string): Markup {
  const row = ([name, ...cells]: readonly string[]): Markup =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  const heads = header.map((name) => html`<th scope="col">${name}</th>`);
  return html`<div class="scroll"><table class="${style}"><tr>${heads}</tr>\n${rows.map(row)}</table></div>`;
}

function formulaSection(models: readonly Model[]): Markup {
  const formulas = strongestFormulas(models, FORMULAS_SHOWN);
  const rows = formulas.map(({ formula, bindings, weight }) => {
    const width = (100 * Math.abs(weight / formulas[0].weight)).toFixed(1);
    return html`<tr><td>${weight.toFixed(3)}</td><td class="bar"><div class="${weight < 0 && "negative"}" style="width:${width}%"></div></td>
<td class="formula">${formula}${bindings && html` <span>${bindings}</span>`}</td></tr>\n`;
  });
  const meaning = models.length > 1 ? "The largest weights, averaged over the folds." : "The largest weights.";
  return html`<section><h2>Strongest formulas</h2><p>${meaning} A weight counts once for each true grounding.</p>
<div class="scroll"><table class="wide">${rows}</table></div></section>`;
}
