// The three charts of a report, as inline SVG over the unit square.

import type { BinaryScores } from "../evaluation/binary-scores.js";
import { html, type Markup } from "./markup.js";

type Point = readonly [x: number, y: number];

const SIDE = 240;
const LEFT = 44;
const TOP = 10;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const DIAGONAL: Point[] = [
  [0, 0],
  [1, 1],
];

const across = (x: number): string => (LEFT + SIDE * x).toFixed(1);
const down = (y: number): string => (TOP + SIDE * (1 - y)).toFixed(1);

function line(points: readonly Point[], style: "grid" | "chance" | "fold" | "main"): Markup {
  return html`<polyline class="${style}" points="${points.map(([x, y]) => `${across(x)},${down(y)}`).join(" ")}"/>`;
}

function level(y: number): Point[] {
  return [0, 1].map((x) => [x, y]);
}

function chart(title: string, xLabel: string, yLabel: string, marks: readonly Markup[]): Markup {
  const axes = TICKS.map(
    (tick) => html`${line(level(tick), "grid")}
<text x="${LEFT - 6}" y="${down(tick)}" dy="4" text-anchor="end">${tick}</text>
<text x="${across(tick)}" y="${TOP + SIDE + 16}" text-anchor="middle">${tick}</text>`,
  );
  return html`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${LEFT + SIDE + 12} ${TOP + SIDE + 38}" role="img" aria-label="${title}: ${yLabel} against ${xLabel}">${axes}
<text x="${across(0.5)}" y="${TOP + SIDE + 34}" text-anchor="middle">${xLabel}</text>
<text transform="translate(10 ${down(0.5)}) rotate(-90)" text-anchor="middle">${yLabel}</text>${marks}</svg></figure>`;
}

/** Steps, so that the area under the line is the average precision. */
function precisionSteps({ curve }: BinaryScores): Point[] {
  return curve.flatMap(({ recall, precision }, i): Point[] => [
    [i === 0 ? 0 : curve[i - 1].recall, precision],
    [recall, precision],
  ]);
}

function rocPoints({ curve }: BinaryScores): Point[] {
  return [[0, 0], ...curve.map(({ falsePositiveRate, recall }): Point => [falsePositiveRate, recall])];
}

/** Precision against recall, ROC and calibration, with a faint line for each fold and a dashed one for reference. */
export function charts(scores: BinaryScores, folds: readonly BinaryScores[]): Markup {
  const curves = (pointsOf: (scores: BinaryScores) => Point[]): Markup[] => [
    ...folds.filter(({ positives }) => positives > 0).map((fold) => line(pointsOf(fold), "fold")),
    line(pointsOf(scores), "main"),
  ];
  const { bins } = scores.calibration;
  const dots = bins.map(
    ({ meanProbability, frequency, count }) =>
      html`<circle cx="${across(meanProbability)}" cy="${down(frequency)}" r="${(2 + Math.log10(count)).toFixed(1)}"><title>${count} atoms</title></circle>`,
  );
  const reliability = bins.map((bin): Point => [bin.meanProbability, bin.frequency]);
  const baseRate = scores.positives / (scores.count || 1);
  return html`<div class="charts">${[
    chart("Precision and recall", "recall", "precision", [line(level(baseRate), "chance"), ...curves(precisionSteps)]),
    chart("ROC", "false positive rate", "true positive rate", [line(DIAGONAL, "chance"), ...curves(rocPoints)]),
    chart("Calibration", "predicted probability", "share true", [
      line(DIAGONAL, "chance"),
      line(reliability, "main"),
      ...dots,
    ]),
  ]}</div>`;
}
