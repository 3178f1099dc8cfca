// The way in for inference: a model and evidence become a factor graph.

import type { Database, Model } from "@markov-logic/logic-core";
import { Compiler, checkWeights } from "./compiler.js";
import { estimateSize, type SizeEstimate } from "./estimate.js";
import { GroundNetwork } from "./network.js";
import { checkSettings, type GroundOptions } from "./options.js";

/**
 * Grounds one model on any number of worlds. It compiles once and reuses its memory, so each network is valid until the
 * next call. It is fastest when all the worlds share one `Symbols`.
 */
export class Grounder {
  private readonly model: Model;
  private readonly options: GroundOptions;
  private compiler: Compiler | undefined;
  private weighted = false;

  constructor(model: Model, options: GroundOptions) {
    checkSettings(model, options);
    this.model = model;
    this.options = options;
  }

  /** Throws `InputError` where the evidence breaks a hard formula, and `TooLargeError` past the memory limit. */
  ground(evidence: Database): GroundNetwork {
    if (!this.weighted) checkWeights(this.model);
    this.weighted = true;
    const compiler = this.compilerFor(evidence);
    const program = compiler.load(evidence);
    program.run();
    return new GroundNetwork(program, compiler);
  }

  /** The size of the network, without building it. Rules need no weights for this. */
  estimate(evidence: Database): SizeEstimate {
    const compiler = this.compilerFor(evidence);
    const program = compiler.load(evidence);
    program.start(false);
    return estimateSize(program, compiler.workspace);
  }

  private compilerFor({ symbols }: Database): Compiler {
    this.compiler ??= new Compiler(this.model, symbols, this.options);
    return this.compiler;
  }
}

/** Grounds a model on one world. */
export function ground(model: Model, evidence: Database, options: GroundOptions): GroundNetwork {
  return new Grounder(model, options).ground(evidence);
}
