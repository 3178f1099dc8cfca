// The front door of structure learning: from declarations and facts to weighted rules.

import { Random } from "@markov-logic/graph";
import { type Database, InputError, type Model, type PredicateDeclaration } from "@markov-logic/logic-core";
import { poolDomains } from "@markov-logic/mln";
import { generatedPredicates, withClosedEvidence, withUnitFormulas } from "../weights/prepare-model.js";
import { targetOf } from "./clause.js";
import { describeRule, type LearnedRule } from "./describe.js";
import { chooseComplexity } from "./held-out.js";
import { METHODS } from "./methods.js";
import { MotifFinder } from "./motifs.js";
import { checkStructureOptions, type StructureOptions } from "./options.js";
import { type SetUp, setUp } from "./set-up.js";

export interface StructureResult {
  /** The given rules, a unit formula for each predicted predicate, and the learned rules, all weighted. */
  readonly model: Model;
  /** By predicted predicate, and then by gain. */
  readonly rules: readonly LearnedRule[];
  /** False when a signal ended the search; `model` is then the best so far. */
  readonly converged: boolean;
  /** The number of different bodies judged. */
  readonly candidates: number;
  readonly notes: readonly string[];
}

/** The work of a round grows with the number of facts, between two bounds. */
const WORK_PER_FACT = 80_000;
const MIN_ROUND_WORK = 2e7;
const MAX_ROUND_WORK = 2e9;

/** Learns weighted rules from closed worlds: for `options.query` given the other predicates, or else for all. */
export async function learnStructure(
  model: Model,
  worlds: readonly Database[],
  options: StructureOptions = {},
): Promise<StructureResult> {
  checkStructureOptions(model, options);
  if (worlds.length === 0) throw new InputError("there is nothing to learn from: no database was given");
  const predicted = [...new Set(options.query ?? generatedPredicates(model))];
  let prepared = poolDomains(withUnitFormulas(model, predicted), worlds, predicted);
  if (options.query) prepared = withClosedEvidence(prepared, predicted);
  options.onProgress?.({ phase: "counting" });
  const parts = setUp(prepared, worlds, predicted, options);
  const { search, vocabulary } = parts;
  const { theory } = search;
  const random = Random.seeded(options.seed ?? 0);
  const facts = worlds.reduce((sum, world) => sum + world.size, 0);
  const roundWork = Math.max(MIN_ROUND_WORK, Math.min(MAX_ROUND_WORK, WORK_PER_FACT * facts));
  const searchWith = async (predicates: readonly PredicateDeclaration[]): Promise<void> => {
    for (const language of search.languages) language.allow(predicates);
    const heads = search.languages.reduce((sum, { frame }) => sum + frame.heads.length, 0);
    let finder: MotifFinder | undefined;
    const motifs = (): MotifFinder => (finder ??= new MotifFinder(theory.rows, predicates, vocabulary, heads));
    if (heads > 0) await METHODS[options.method ?? "auto"]({ search, motifs, random, roundWork });
    if (!search.stopped) await search.simplify();
  };

  search.refit();
  const allowed = vocabulary.predicates.filter(({ name }) => options.predicates?.includes(name) ?? true);
  const evidence = allowed.filter(({ name }) => !predicted.includes(name));
  await searchWith(evidence.length === 0 ? allowed : evidence);
  if (!search.stopped) {
    chooseComplexity(theory, search.parts.prices, random);
    search.refit();
  }
  return { ...resultOf(parts), converged: !search.stopped, candidates: search.pool.candidates, notes: [] };
}

function resultOf({ search, given }: SetUp): Pick<StructureResult, "model" | "rules"> {
  const { features, learned } = search.theory;
  const weights = given.weights.slice();
  for (const { parameter, weight } of features) if (parameter !== undefined) weights[parameter] = weight;
  const rank = ({ clause }: (typeof learned)[number]): number => (clause ? targetOf(clause) : 0);
  const rules = learned
    .sort((a, b) => rank(a) - rank(b) || b.gain - a.gain)
    .map((feature) => describeRule(search, feature));
  const model = given.parameters.toModel(weights);
  return { model: { ...model, rules: [...model.rules, ...rules.map(({ rule }) => rule)] }, rules };
}
