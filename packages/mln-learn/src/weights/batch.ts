// A set of worlds to be fitted together, split into those that can be solved exactly and those that need chains.

import { ExactSolver } from "@markov-logic/solvers";
import type { MinimizeOptions } from "../optimize/minimize.js";
import { exactLoss, fitExactly } from "./batch-likelihood.js";
import type { Fit } from "./epochs.js";
import { chainsFindTruth } from "./mixing.js";
import type { LearnOptions } from "./options.js";
import { type Prior, penaltyOf, scaledToCounts } from "./prior.js";
import { fitBySampling } from "./sampled-likelihood.js";
import { SampledWorlds } from "./sampled-worlds.js";
import type { Example } from "./training-set.js";
import { weigh } from "./weigh.js";
import type { WeightPool } from "./weight-pool.js";

/** Every step solves every component again, so the more data there are, the fewer cells each component may take. */
const CELLS = { inAll: 2 ** 27, fewest: 2 ** 16, most: 2 ** 22 };
/** A large graph with this many neighbours' worth of features for each variable is not worth planning for. */
const DENSE = { features: 20_000, neighbours: 4 };

/** The steps that batch learners are made of. Each starts from the pool's weights and leaves its result there. */
export class Batch {
  readonly solver: ExactSolver;
  readonly penalty: ReturnType<typeof penaltyOf>;
  private readonly solvable: Example[] = [];
  private readonly large: Example[] = [];

  constructor(
    readonly pool: WeightPool,
    readonly examples: readonly Example[],
    readonly prior: Prior,
    readonly options: LearnOptions,
  ) {
    const variables = examples.reduce((sum, { graph }) => sum + graph.variableCount, 0);
    this.solver = new ExactSolver({ budget: Math.max(CELLS.fewest, Math.min(CELLS.most, CELLS.inAll / variables)) });
    this.penalty = penaltyOf(prior, pool);
    for (const example of examples) (this.canSolve(example) ? this.solvable : this.large).push(example);
  }

  get isExact(): boolean {
    return this.large.length === 0;
  }

  /** Maximises the likelihood. Sampling gives up after `mostRelapses` steps that undo its progress. */
  maximise(mostRelapses?: number): Fit {
    const { pool, options } = this;
    const penalty = penaltyOf(scaledToCounts(this.prior, pool, this.examples, options), pool);
    if (this.isExact) return this.regress(this.examples, { ...penalty, maxIterations: options.iterations });
    const chains = new SampledWorlds(pool, this.large, options.seed ?? 0);
    return fitBySampling(pool, chains, exactLoss(this.solver, pool, this.solvable), penalty, options, mostRelapses);
  }

  /** Maximises the likelihood of other examples, which can be solved exactly. */
  regress(examples: readonly Example[], settings: MinimizeOptions): Fit {
    const { signal, onProgress } = this.options;
    return fitExactly(this.solver, this.pool, examples, { ...this.penalty, signal, onProgress, ...settings });
  }

  /** The place in `examples` of the largest world that needs chains, where the pull between variables is strongest. */
  get hardest(): number {
    return this.examples.indexOf(this.large.reduce((a, b) => (b.graph.inputs.length > a.graph.inputs.length ? b : a)));
  }

  /** Whether sampling can be trusted under the pool's weights. */
  canSample(): boolean {
    if (this.isExact || this.options.signal?.aborted) return true;
    this.options.onProgress?.({ phase: "checking that chains mix" });
    const example = this.examples[this.hardest];
    return chainsFindTruth(example, weigh(this.pool, example), this.options.seed ?? 0);
  }

  private canSolve(example: Example): boolean {
    const { graph } = example;
    if (graph.featureCount === 0) return true;
    const pairFeatures = (graph.slotVariable.length - graph.variableCount) ** 2 / graph.variableCount;
    if (graph.featureCount > Math.max(DENSE.features, DENSE.neighbours * pairFeatures)) return false;
    const { signal } = this.options;
    return this.solver.marginals(graph, weigh(this.pool, example), { signal }).unsolved.length === 0;
  }
}
