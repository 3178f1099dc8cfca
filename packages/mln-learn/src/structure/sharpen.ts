// A rule one condition short of the truth collects companions that patch its mistakes. The true rule then gains too little
// beside them to pass the screen, though it would replace them all. So the best rules' refinements are also judged alone,
// by how well each splits its head's atoms into true and false, as a sequential covering learner would judge them.

import type { Clause } from "./clause.js";
import type { Body } from "./language.js";
import { type Pool, promise } from "./pool.js";
import type { Predictions } from "./predictions.js";
import type { Feature } from "./theory.js";

const MAX_RULES = 4;
const MAX_REFINEMENTS = 100;

/** The weight of some slots' rows: of those where the slot is true, and of all. */
type Tally = readonly [trues: number, all: number];

function tally(slots: Int32Array, { rowOf, weight, rows }: Predictions): Tally {
  let [trues, all] = [0, 0];
  for (const slot of slots) {
    if (slot < 0 || weight[rowOf[slot]] === 0) continue;
    all += rows.weight[rowOf[slot]];
    if (rows.observed[rowOf[slot]] === slot) trues += rows.weight[rowOf[slot]];
  }
  return [trues, all];
}

/** The log-likelihood of some atoms under their own frequency. */
function logLikelihood([trues, all]: Tally): number {
  return [trues, all - trues].reduce((sum, count) => (count > 0 ? sum + count * Math.log(count / all) : sum), 0);
}

/** For each of the best rules, the refinement already counted that stands best alone, if it beats the rule. */
export function sharperForms(features: readonly Feature[], pool: Pool, predictions: Predictions): Map<Feature, Clause> {
  const isAtHand = (body: Body): boolean => body.predicted === 0 && body.parts.every((part) => part.factor);
  const best = features
    .filter(({ clause }) => isAtHand((clause as Clause).body))
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MAX_RULES);
  const forms = new Map<Feature, Clause>();
  for (const feature of best) {
    const clause = feature.clause as Clause;
    const { language } = clause.body;
    const [trues, all] = tally(language.frame.heads[clause.head].slots, predictions);
    const worth = (body: Body): number => {
      const inside = tally(pool.screen(body).column({ ...clause, body }, predictions).slots, predictions);
      return logLikelihood(inside) + logLikelihood([trues - inside[0], all - inside[1]]) - body.cost;
    };
    const refinements = language
      .specialisations(clause.body)
      .filter(isAtHand)
      .sort((a, b) => promise(b) - promise(a))
      .slice(0, MAX_REFINEMENTS);
    const [{ body }] = [clause.body, ...refinements]
      .map((body) => ({ body, worth: worth(body) }))
      .sort((a, b) => b.worth - a.worth);
    if (body !== clause.body) forms.set(feature, { ...clause, body });
  }
  return forms;
}
