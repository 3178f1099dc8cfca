import { enumerate } from "@markov-logic/backend-kit";
import { FALSE, inputHolds, isFeasible, score, TRUE } from "@markov-logic/graph";
import { Database, InputError, parseFormula } from "@markov-logic/logic-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addCounts, Grounder, ground, TrainingGrounder, weightsFor } from "../src/ground/index.js";
import { bruteForce, parsed, randomProblems, ruleCount, worldOf } from "./random-models.js";

const runs = (count) => ({ numRuns: count * Number(process.env.FC_SCALE ?? 1) });
const slow = { timeout: 600_000 };

/** The network, or undefined where grounding finds that no world is possible. */
function attempt(make, expected) {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof InputError) || expected.feasible) throw error;
  }
}

function marginalsOf(network) {
  const exact = enumerate(network.graph, network.weights);
  const answers = network.answers();
  const entries = [...answers.literals].map((literal, i) => [
    answers.text(i),
    literal === FALSE ? 0 : exact.slots[literal >> 1],
  ]);
  return { ...exact, marginals: new Map<string, number>(entries as [string, number][]) };
}

function expectSame(actual, expected) {
  expect([...actual.keys()].sort()).toEqual([...expected.keys()].sort());
  for (const [atom, probability] of expected) expect(actual.get(atom), atom).toBeCloseTo(probability, 9);
}

function treeHolds(tree, graph, state) {
  if (typeof tree === "number") return tree === TRUE || (tree !== FALSE && inputHolds(graph, tree, state));
  const count = tree.inputs.filter((input) => treeHolds(input, graph, state)).length;
  return (count >= tree.atLeast && count <= tree.atMost) !== tree.negated;
}

const stateFrom = (graph, numbers) =>
  Int32Array.from(
    { length: graph.variableCount },
    (_, v) => numbers[v % numbers.length] % (graph.slotStart[v + 1] - graph.slotStart[v]),
  );
const numbers = fc.array(fc.noBias(fc.nat(11)), { minLength: 20, maxLength: 20 });

test("every way of grounding gives the distribution that the definitions give", slow, () => {
  fc.assert(
    fc.property(randomProblems, (problem) => {
      const expected = bruteForce(problem);
      const { model, evidence } = parsed(problem);
      const { query } = problem;
      for (const complete of [false, true]) {
        const network = attempt(() => ground(model, evidence, { query, complete }), expected);
        const actual = network && marginalsOf(network);
        expect(actual?.feasible ?? false).toBe(expected.feasible);
        if (!expected.feasible) continue;
        expectSame(actual.marginals, expected.marginals);
        if (complete) expect(actual.logPartition).toBeCloseTo(expected.logPartition, 8);
      }
      if (!expected.feasible) return;

      for (const [atom, probability] of [...expected.marginals].filter(([text]) => text.includes("(")).slice(-2)) {
        const focused = ground(model, evidence, { query: [parseFormula(atom, model) as never], open: query });
        expectSame(marginalsOf(focused).marginals, new Map([[atom, probability]]));
      }

      const lazy = ground(model, evidence, { query, complete: true, lazy: model.rules.map((_, i) => i) });
      let best = enumerate(lazy.graph, lazy.weights);
      while (lazy.addViolated(best.best, 3).added > 0) best = enumerate(lazy.graph, lazy.weights);
      expect(best.bestScore).toBeCloseTo(expected.bestScore, 8);
    }),
    runs(150),
  );
});

test("a grounder gives a world the same network whatever it ground before", slow, () => {
  fc.assert(
    fc.property(randomProblems, fc.array(fc.nat(40), { minLength: 3, maxLength: 3 }), (problem, cuts) => {
      const { model } = parsed(problem);
      const reused = new Grounder(model, { query: problem.query });
      const outcome = (grounder, evidenceText) => {
        try {
          const network = grounder.ground(parsed({ ...problem, evidenceText }).evidence);
          return [network.graph, network.weights, network.answers().literals];
        } catch (error) {
          if (error instanceof InputError) return error.message;
          throw error;
        }
      };
      for (const cut of cuts) {
        const text = problem.evidenceText
          .split("\n")
          .filter((_, i) => (i + cut) % (2 + (cut % 5)) !== 0)
          .join("\n");
        expect(outcome(reused, text)).toEqual(outcome(new Grounder(model, { query: problem.query }), text));
      }
    }),
    runs(100),
  );
});

test("the formulas around an atom account for the change in score when it changes", slow, () => {
  fc.assert(
    fc.property(randomProblems, numbers, (problem, picks) => {
      const { model, evidence } = parsed({ ...problem, evidenceText: problem.evidenceText.replaceAll("0.3 ", "?") });
      const network = attempt(() => ground(model, evidence, { query: problem.query }), {});
      fc.pre(network !== undefined && network.graph.variableCount > 0);
      const { graph, weights, atoms } = network;
      const variable = picks[0] % graph.variableCount;
      const last = graph.slotStart[variable + 1] - 1;
      const formulas = network
        .around(atoms.predicate(variable), atoms.args(last))
        .filter(({ weight }) => weight !== Infinity);
      const scores = [0, last - graph.slotStart[variable]].map((value) => {
        const state = stateFrom(graph, picks);
        state[variable] = value;
        const local = formulas.reduce((sum, { tree, weight }) => sum + (treeHolds(tree, graph, state) ? weight : 0), 0);
        return score(graph, weights, state) - local;
      });
      expect(scores[0]).toBeCloseTo(scores[1], 9);
    }),
    runs(150),
  );
});

test("training counts change between states as the true groundings do", slow, () => {
  fc.assert(
    fc.property(randomProblems, numbers, numbers, (problem, first, second) => {
      const evidenceText = problem.evidenceText.replace(/^(\?|0\.3 )/gm, "!");
      const { model, evidence } = parsed({ ...problem, evidenceText });
      const trainer = new TrainingGrounder(model, { query: problem.query, skipViolations: true });
      const network = trainer.ground(evidence);
      const { graph, atoms, terms, truth } = network;
      const { parameters } = trainer;
      if (!truth.includes(-1)) expect(isFeasible(graph, truth)).toBe(true);

      const fixed = [...new Database(evidence.symbols).merge(evidence, (name) => !problem.query.includes(name)).facts()]
        .filter((fact) => fact.truth)
        .map(({ predicate, args }) => (args.length > 0 ? `${predicate}(${args})` : predicate));
      const values = Array.from({ length: parameters.count }, (_, p) => Math.sin(p + 1));
      const [a, b] = [first, second].map((picks) => {
        const state = stateFrom(graph, picks);
        const slots = [...graph.slotVariable].map((v, slot) => Number(graph.slotStart[v] + state[v] === slot));
        const features = Array.from({ length: graph.featureCount }, (_, f) =>
          Number(inputHolds(graph, ~(2 * f), state)),
        );
        const counts = new Float64Array(parameters.count);
        addCounts(terms, slots, features, 1, counts);
        const dot = counts.reduce((sum, count, p) => sum + count * values[p], 0);
        expect(score(graph, weightsFor(network, values), state) - network.weights.offset).toBeCloseTo(dot, 9);
        const world = worldOf(
          new Set([...fixed, ...slots.flatMap((on, slot) => (on ? [atoms.text(slot)] : []))]),
          evidence,
        );
        return counts.map(
          (count, p) => count - ruleCount(model.rules[parameters.rule(p)], parameters.key(p), model, evidence, world),
        );
      });
      for (let p = 0; p < parameters.count; p++) expect(a[p]).toBeCloseTo(b[p], 9);
    }),
    runs(150),
  );
});

test("learned weights, as terms or as rows, give the same network when read back from the model", slow, () => {
  fc.assert(
    fc.property(randomProblems, fc.boolean(), (problem, rows) => {
      const modelText = problem.modelText.replace(/^.*\.$/gm, "");
      const { model, evidence } = parsed({
        modelText,
        evidenceText: problem.evidenceText.replace(/^(\?|0\.3 )/gm, "!"),
      });
      const trainer = new TrainingGrounder(model, { query: problem.query, skipViolations: true, rows });
      const network = trainer.ground(evidence);
      const { parameters } = trainer;
      const values = Array.from({ length: parameters.count }, (_, p) => Math.sin(p + 1));
      const cell = (row, column) => Math.cos(7 * row + column);
      const weights = weightsFor(network, values);
      const { start, row, coefficient, slotColumn } = network.rows;
      network.graph.slotVariable.forEach((v, slot) => {
        for (let i = start[v]; i < start[v + 1] && slotColumn[slot] >= 0; i++) {
          weights.slots[slot] += (coefficient?.[i] ?? 1) * cell(row[i], slotColumn[slot]);
        }
      });
      const { slots } = enumerate(network.graph, weights);
      const expected = new Map(
        [...slots].flatMap((p, slot) => (network.atoms.isAtom(slot) ? [[network.atoms.text(slot), p]] : [])),
      );

      const learned = parameters.toModel(values, (visit) => {
        for (let r = 0; r < parameters.rowCount; r++) {
          for (let column = 0; column < parameters.columnCount(parameters.rowRule(r)); column++)
            visit(r, column, cell(r, column));
        }
      });
      const unlabelled = new Database().merge(evidence, (name) => !problem.query.includes(name));
      expectSame(marginalsOf(ground(learned, unlabelled, { query: problem.query })).marginals, expected);

      const again = new TrainingGrounder(learned, { query: problem.query, skipViolations: true, rows });
      again.ground(evidence);
      expect([...again.parameters.initial()]).toEqual(values);
      again.parameters.initialRows((r, column, weight) => expect(weight).toBe(cell(r, column)));
    }),
    runs(100),
  );
});
