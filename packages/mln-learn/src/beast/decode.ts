// `solve` and `test`: the most probable hidden atoms of each world, by the general grounder and solvers.

import type { World } from "@markov-logic/formats/thebeast";
import { InfeasibleError, type RunOptions } from "@markov-logic/graph";
import { Database, InputError } from "@markov-logic/logic-core";
import { autoMap, Grounder, type GroundNetwork } from "@markov-logic/mln";
import { ExactSolver } from "@markov-logic/solvers";
import type { Task } from "./task.js";

/** In theBeast an atom that nothing rewards is false. This much against each atom breaks such ties the same way. */
const TIE_BREAK = 1e-9;

/** What decoding takes. */
export type DecodeOptions = RunOptions & { readonly memory?: number };

export class Decoder {
  /** The worlds so far for which search found no state that keeps every hard factor. */
  infeasible = 0;
  /** The worlds so far whose state is not proven to be the best. */
  unproven = 0;
  private readonly grounder: Grounder;
  private readonly solver = new ExactSolver();
  private readonly guess: Database;

  constructor(
    private readonly task: Task,
    private readonly run: DecodeOptions,
  ) {
    const { model, latent } = task.translation;
    const { signal, memory } = run;
    this.grounder = new Grounder(model, { query: [...task.hidden, ...latent], signal, memory });
    this.guess = new Database(task.loaded.vocabulary.symbols);
  }

  /** The true hidden atoms, in a database that is valid until the next call. */
  async decode(world: World): Promise<Database> {
    try {
      const network = this.grounder.ground(this.task.world(world, false));
      const { graph, weights, atoms } = network;
      // Only differences within a variable count, so the one slot that is no atom gains what the others should lose.
      for (let variable = 0; variable < graph.variableCount; variable++) {
        if (!atoms.isAtom(graph.slotStart[variable])) weights.slots[graph.slotStart[variable]] += TIE_BREAK;
      }
      const exact = this.solver.map(graph, weights);
      if (exact.unsolved.length === 0) return this.atomsOf(network, exact.assignment);
      const state = await autoMap(graph, weights, { seed: this.run.seed, signal: this.run.signal });
      if (!state.feasible) this.infeasible++;
      else if (!state.proven) this.unproven++;
      return this.atomsOf(network, state.assignment);
    } catch (error) {
      if (!(error instanceof InfeasibleError || error instanceof InputError)) throw error;
      const causes = error instanceof InputError ? error.diagnostics : [{ message: "its hard factors contradict" }];
      const location = { file: this.task.corpus.file, line: world.line };
      throw new InputError([{ message: "this world cannot be solved", location }, ...causes]);
    }
  }

  private atomsOf({ graph, atoms }: GroundNetwork, assignment: Int32Array): Database {
    const { guess } = this;
    const { predicates } = this.task.loaded.vocabulary.theory;
    guess.clear();
    for (let variable = 0; variable < assignment.length; variable++) {
      const slot = graph.slotStart[variable] + assignment[variable];
      if (!atoms.isAtom(slot)) continue;
      const name = atoms.predicate(variable);
      const args = predicates.get(name)?.types.map((_, position) => atoms.argument(slot, position));
      if (args) guess.table(name, args.length).add(args);
    }
    return guess;
  }
}
