import { type Backend, type MapSolver, type MarginalSolver, TooLargeError } from "@markov-logic/graph";
import { type ExactAnswer, ExactSolver } from "./solver.js";

function requireSolved({ unsolved }: ExactAnswer): void {
  if (unsolved.length === 0) return;
  const { variables, features } = unsolved[0];
  throw new TooLargeError(
    `exact inference gave up on a component of ${variables.length} variables and ${features.length} features`,
  );
}

/** Exact marginals and MAP. The budget is in table cells; a component beyond it, or a signal, gives a `TooLargeError`. */
export const exact: Backend<MarginalSolver & MapSolver> = {
  name: "exact",
  capabilities: { exact: true, newWeights: true, clamping: true, expectations: true },
  async prepare(graph, weights) {
    const usual = new ExactSolver();
    const solverFor = (budget?: number): ExactSolver => (budget === undefined ? usual : new ExactSolver({ budget }));
    return {
      marginals(request = {}) {
        request.onProgress?.({ phase: "solving exactly" });
        const answer = solverFor(request.budget).marginals(graph, request.weights ?? weights, request);
        requireSolved(answer);
        return { slots: answer.slots, features: answer.features, logPartition: answer.logPartition, converged: true };
      },
      map(request = {}) {
        request.onProgress?.({ phase: "solving exactly" });
        const answer = solverFor(request.budget).map(graph, request.weights ?? weights, request);
        requireSolved(answer);
        return {
          assignment: answer.assignment,
          score: answer.score,
          feasible: true,
          proven: true,
          bound: answer.score,
        };
      },
    };
  },
};
