// No one technique suits every network: annealing wins on frustrated soft features, clause weighting on dense hard ones,
// ejection chains on sparse ones, cuts on labelling. So rounds of growing length run each from the best state, and a
// technique that fails to improve it gets less of the next round.

import type { RunOptions } from "@markov-logic/graph";
import { anneal, losses } from "./annealing.js";
import { clauseWeighting } from "./clause-weighting.js";
import { crossover } from "./crossover.js";
import { descend } from "./descent.js";
import { ejectionChains } from "./ejection-chains.js";
import { expansions } from "./expansion.js";
import { regrouping } from "./regrouping.js";
import { restarts } from "./restarts.js";
import type { Search } from "./search.js";

/** Spends about `work` from a local optimum, at which `loss(q)` is the `q`th quantile of what a flip loses. */
type Technique = (search: Search, work: number, loss: (quantile: number) => number) => void;

const weighting: Technique = (search, work, loss) => clauseWeighting(search, loss(0.5), work);
const chains: Technique = (search, work, loss) => ejectionChains(search, loss(0.5) * search.random.float(), work);
const annealing: Technique = (search, work, loss) => {
  const hot = 0.5 * loss(0.5) * 4 ** -search.random.float();
  anneal(search, hot, Math.min(loss(0.5) / 30, loss(1 / 16) / 4), work);
};

const GROWTH = 1.3;
const LEAST_SHARE = 1 / 8;

/** Improves the best state until it scores `bound`, or the run is over, or `patience` work has brought nothing. */
export function portfolio(search: Search, bound: number, patience: number, { onProgress }: RunOptions): void {
  const techniques = search.hasHard ? [weighting, chains, expansions, annealing] : [expansions, annealing, chains];
  techniques.push(restarts());
  const regroup = search.hasHard ? regrouping(search) : undefined;
  if (regroup)
    techniques.unshift((_, work, loss) => regroup(loss(0.5) * (1 + 2 * search.random.float()), loss(0.5) / 4, work));
  const shares = techniques.map(() => 1);
  descend(search);
  search.record();
  let improvedAt = search.work;
  for (let work = 10 * search.size; ; work *= GROWTH) {
    const largest = Math.max(...shares);
    for (const [index, technique] of techniques.entries()) {
      const { bestScore, bestBroken } = search;
      // Without a feasible state there is no answer, which is worth a longer wait.
      const wait = Math.max(patience, improvedAt) * (bestBroken > 0 ? 8 : 1);
      if (search.over || search.reaches(bound) || search.work - improvedAt > wait) return;
      search.restore();
      const found = losses(search);
      technique(search, (work * shares[index]) / largest, (quantile) => found[Math.floor(quantile * found.length)]);
      descend(search);
      crossover(search);
      const improved = search.bestScore !== bestScore || search.bestBroken !== bestBroken;
      if (improved) improvedAt = search.work;
      shares[index] = improved ? 1 : Math.max(shares[index] / 2, LEAST_SHARE);
      const detail =
        search.bestBroken > 0 ? `${search.bestBroken} hard features broken` : `score ${search.bestScore.toFixed(3)}`;
      onProgress?.({ phase: "searching", done: search.work, detail, value: search.bestScore });
    }
  }
}
