// Pseudo-likelihood predicts an atom from all the others, its own predicate's included, so `Cousin(y, x) => Cousin(x, y)`
// leaves it nothing to explain. Such a model knows nothing once the whole predicate is the query. A predicate that leans on
// itself is therefore searched again as the only target, and the rules that predict it from the others anchor it: they stay,
// and the rules that it leaned on must earn their places beside them.

import type { PredicateDeclaration } from "@markov-logic/logic-core";
import { type Clause, headOf, targetOf } from "./clause.js";
import { describeRule } from "./describe.js";
import { explore, LEAST_WORK, type Plan } from "./explore.js";
import type { Literal } from "./literal.js";
import { withHead } from "./rewrite.js";
import type { Choice, Search } from "./search.js";
import type { SetUp } from "./set-up.js";
import type { Feature } from "./theory.js";

const MAX_TARGETS = 12;
/** A predicate leans on itself if such rules gain this many nats, and this share of what all its rules gain. */
const LEAST_GAIN = 10;
const LEAST_SHARE = 1 / 3;
/**
 * Of the gain of the rules that a target leans on: what anchors must make up to be kept, and to replace those rules. Where
 * either explains everything, only the prior would divide the weight between them.
 */
const USEFUL_SHARE = 1 / 3;
const WHOLE_SHARE = 0.95;
/** Of the main search's budget, for all these searches together. */
const BUDGET_SHARE = 0.5;
const FORM_BIAS = 2;

const clauseOf = (feature: Feature): Clause => feature.clause as Clause;
const raises = (feature: Feature): boolean => feature.weight > 0 !== clauseOf(feature).negated;

/** Whether a rule reads its head's predicate, and says more than that an object has few values. */
function isProp(feature: Feature): boolean {
  const head = headOf(clauseOf(feature));
  const isRival = ({ args }: Literal): boolean =>
    !raises(feature) && args.filter((arg, i) => arg !== head.args[i]).length === 1;
  return clauseOf(feature).body.parts.some(({ literals }) =>
    literals.some((literal) => literal.predicate === head.predicate && !isRival(literal)),
  );
}

/**
 * The rules of a search for one target, best first, in the languages of the search for all. There, `B => H` also speaks
 * against the atoms of `B` wherever `H` is false, so it suits only a rule with no exceptions.
 */
function translate(alone: Search, { languages }: Search): Choice[] {
  return alone.theory.learned
    .sort((a, b) => b.gain - a.gain)
    .flatMap((feature) => {
      const clause = clauseOf(feature);
      const { literals, types } = clause.body.language.conjunction(clause.body);
      const same = withHead({ literals: [headOf(clause), ...literals], types }, 0, languages);
      const rewardBias = describeRule(alone, feature).confidence < 1 ? FORM_BIAS : 1 / FORM_BIAS;
      return same ? [{ ...same, exists: clause.exists, gain: feature.gain, raises: raises(feature), rewardBias }] : [];
    });
}

/** Puts anchors beside the rules that a target leans on, or in their place, by how much of their work the anchors do. */
async function exchange(search: Search, props: readonly Feature[], choices: readonly Choice[]): Promise<void> {
  const { theory } = search;
  const { prices, maxRules } = search.parts;
  const [before, leaning] = [theory.snapshot(), theory.misfit];
  const others = theory.features.filter((feature) => !props.includes(feature));
  theory.features = [...others];
  theory.fit(() => -Infinity);
  const bare = theory.misfit;
  theory.features.push(...(await search.adopt(choices)).slice(0, maxRules - prices.pinned.size));
  theory.fit((feature) => (others.includes(feature) ? -Infinity : prices.stay(feature)));
  const share = (bare - theory.misfit) / (bare - leaning);
  if (share >= USEFUL_SHARE) {
    prices.pinned = new Set([...prices.pinned, ...theory.learned.filter((feature) => !before.has(feature))]);
    search.refit(share >= WHOLE_SHARE ? [] : props.filter((feature) => before.has(feature)));
  } else {
    theory.restore(before);
    theory.fit(() => -Infinity);
  }
}

/** Anchors the targets that lean on themselves. `setUpFor` lays out the same data for one target. */
export async function anchor(
  search: Search,
  setUpFor: (target: string) => SetUp,
  predicates: readonly PredicateDeclaration[],
  plan: Plan,
): Promise<void> {
  const { theory } = search;
  // With the other weights held, since a fit's own estimate is far too low for a rule with no exceptions.
  const gainOf = (features: readonly Feature[]): number =>
    features.reduce((sum, { column, weight }) => sum - theory.predictions.gainAt(column, -weight), 0);
  const leaning = theory.rows.targets
    .map(({ declaration: { name } }, target) => {
      const rules = theory.learned.filter((feature) => targetOf(clauseOf(feature)) === target);
      const props = rules.filter(isProp);
      return { name, props, gain: gainOf(props), total: gainOf(rules) };
    })
    .filter(({ gain, total }) => gain > Math.max(LEAST_GAIN, LEAST_SHARE * total))
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MAX_TARGETS);
  const budget = Math.max(LEAST_WORK, (BUDGET_SHARE * plan.budget) / leaning.length);
  for (const { name, props } of leaning) {
    const others = predicates.filter((predicate) => predicate.name !== name);
    if (search.stopped || others.length === 0) return;
    const alone = setUpFor(name);
    alone.search.refit();
    await explore(alone, others, { ...plan, budget });
    const choices = translate(alone.search, search);
    if (choices.length > 0 && !search.stopped) await exchange(search, props, choices);
  }
}
