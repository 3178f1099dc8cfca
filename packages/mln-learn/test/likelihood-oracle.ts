// Conditional likelihood by its definition: every state of the query atoms, every grounding of every formula.

import { Random } from "@markov-logic/graph";
import { Database, groundings, isTrue, parseDatabase } from "@markov-logic/logic-core";

const sum = (list) => list.reduce((total, x) => total + x, 0);
const product = (lists) => lists.reduce((rows, list) => rows.flatMap((row) => list.map((x) => [...row, x])), [[]]);
const nameOf = (predicate, args) => `${predicate}(${args})`;

/** The weights of a model by "rule" or "rule,constant,…". */
export function weightsOf(model) {
  const weights = new Map();
  model.rules.forEach(({ weight, table, perConstant }, index) => {
    if (weight !== undefined) weights.set(`${index}`, weight);
    table?.weights.forEach((value, entry) => {
      const key = perConstant.map((_, i) => table.constants[table.keys[entry * perConstant.length + i]]);
      weights.set(`${[index, ...key]}`, value);
    });
  });
  return weights;
}

/** Each possible state of the query atoms, with its true atoms and its counts. The model declares every domain. */
export function statesOf(model, evidence, query) {
  const domain = (type) => model.domains.get(type).constants;
  const choices = query.flatMap((name) => {
    const { types, exclusive } = model.predicates.get(name);
    if (!exclusive) return product(types.map(domain)).map((args) => [undefined, [name, args]]);
    return product(types.slice(0, -1).map(domain)).map((key) => [
      ...(exclusive.optional ? [undefined] : []),
      ...domain(types.at(-1)).map((label) => [name, [...key, label]]),
    ]);
  });
  const values = new Map(
    [...evidence.facts()].map((f) => [nameOf(f.predicate, f.args), f.truth === true ? (f.value ?? 1) : 0]),
  );
  return product(choices).flatMap((choice) => {
    const atoms = choice.filter(Boolean);
    const names = new Set(atoms.map(([name, args]) => nameOf(name, args)));
    const holds = (name, args) =>
      query.includes(name) ? names.has(nameOf(name, args)) : evidence.truthOf(name, args) === true;
    const counts = new Map();
    for (const [index, { formula, hard, perConstant = [], scale }] of model.rules.entries()) {
      for (const binding of groundings(formula, model, { domain, holds })) {
        const truth = isTrue(formula, model, { domain, holds }, binding);
        if (hard && !truth) return [];
        if (hard || !truth) continue;
        const key = `${[index, ...perConstant.map((name) => binding.get(name))]}`;
        const size = scale
          ? (values.get(
              nameOf(
                scale.predicate,
                scale.args.map((term) => binding.get(term.name)),
              ),
            ) ?? 0)
          : 1;
        counts.set(key, (counts.get(key) ?? 0) + size);
      }
    }
    return [{ atoms, names, counts }];
  });
}

export function distribution(states, weights) {
  const scores = states.map(({ counts }) => sum([...counts].map(([key, count]) => count * (weights.get(key) ?? 0))));
  const top = Math.max(...scores);
  const total = sum(scores.map((score) => Math.exp(score - top)));
  return scores.map((score) => Math.exp(score - top) / total);
}

/** The probability of each atom that is true in any state. */
export function marginals(states, weights) {
  const result = new Map();
  distribution(states, weights).forEach((p, i) => {
    for (const name of states[i].names) result.set(name, (result.get(name) ?? 0) + p);
  });
  return result;
}

/** Worlds drawn from a weighted model, `each` for every evidence text. Atoms of `hidden` are left out. */
export function drawWorlds(model, evidenceTexts, query, each, seed = 0, hidden = []) {
  const random = Random.seeded(seed);
  return evidenceTexts.flatMap((text) => {
    const evidence = parseDatabase(text, model);
    const states = statesOf(model, evidence, query);
    const probabilities = distribution(states, weightsOf(model));
    return Array.from({ length: each }, () => {
      let rest = random.float();
      const state = states.find((_, i) => {
        rest -= probabilities[i];
        return rest < 0;
      });
      const world = new Database().merge(evidence);
      for (const [name, args] of state.atoms) if (!hidden.includes(name)) world.add(name, args);
      return world;
    });
  });
}

/** The states of each world, and which of them agree with its labels. */
export function problemOf(model, worlds, query, hidden = []) {
  return worlds.map((world) => {
    const states = statesOf(model, world, query);
    const labelled = new Map(
      states
        .flatMap(({ atoms }) => atoms)
        .map(([name, args]) => [
          nameOf(name, args),
          hidden.includes(name) ? "unknown" : (world.truthOf(name, args) ?? false),
        ]),
    );
    const agrees = ({ names }) =>
      [...labelled].every(([name, truth]) => truth === "unknown" || truth === names.has(name));
    return { states, observed: states.filter(agrees) };
  });
}

/** Minus the log-likelihood and its gradient. */
export function lossOf(problem, weights) {
  const gradient = new Map();
  let loss = 0;
  for (const { states, observed } of problem) {
    const all = distribution(states, weights);
    loss -= Math.log(sum(all.filter((_, i) => observed.includes(states[i]))));
    for (const [list, probabilities, sign] of [
      [states, all, 1],
      [observed, distribution(observed, weights), -1],
    ]) {
      list.forEach(({ counts }, i) => {
        for (const [key, count] of counts)
          gradient.set(key, (gradient.get(key) ?? 0) + sign * probabilities[i] * count);
      });
    }
  }
  return { loss, gradient };
}

/** The optimum by proximal gradient descent with a small constant step. */
export function bruteOptimum(
  model,
  problem,
  { priorDeviation, l1 = 0, priorMeans = false },
  step = 0.03,
  steps = 1200,
) {
  const given = weightsOf(model);
  const weights = new Map(given);
  for (let i = 0; i < steps; i++) {
    for (const [key, slope] of lossOf(problem, weights).gradient) {
      const { fixed, sign = 0 } = model.rules[Number.parseInt(key, 10)];
      if (fixed) continue;
      const weight = weights.get(key) ?? 0;
      const moved = weight - step * (slope + (weight - (priorMeans ? (given.get(key) ?? 0) : 0)) / priorDeviation ** 2);
      weights.set(key, moved * sign < 0 ? 0 : Math.sign(moved) * Math.max(0, Math.abs(moved) - step * l1));
    }
  }
  return weights;
}

/** The largest difference between two maps, a missing key counting as 0. */
export function distance(a, b) {
  return Math.max(...[...a.keys(), ...b.keys()].map((key) => Math.abs((a.get(key) ?? 0) - (b.get(key) ?? 0))));
}

/** The model with its soft weights removed. */
export function unweighted(model) {
  return {
    ...model,
    rules: model.rules.map((rule) => (rule.fixed ? rule : { ...rule, weight: undefined, table: undefined })),
  };
}

/** The model with every weight multiplied. */
export function scaled(model, factor) {
  const rules = model.rules.map(({ weight, table, ...rule }) => ({
    ...rule,
    weight: weight && factor * weight,
    table: table && { ...table, weights: table.weights.map((value) => factor * value) },
  }));
  return { ...model, rules };
}
