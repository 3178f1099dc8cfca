// Models that defeat plain samplers, each with its marginals worked out by a route of its own.
// Every function returns { model, query, truth }, where `truth` maps atoms to probabilities.

import { Random } from "@markov-logic/graph";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const domain = (type, prefix, count) => `${type} = {${range(count).map((index) => prefix + index)}}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const logSum = (logs) => {
  const top = Math.max(...logs);
  return top === -Infinity ? top : top + Math.log(sum(logs.map((log) => Math.exp(log - top))));
};
const normalised = (logs) => logs.map((log) => Math.exp(log - logSum(logs)));
const logFactorial = (count) => sum(range(count).map((index) => Math.log(index + 1)));
const logChoose = (count, chosen) => logFactorial(count) - logFactorial(chosen) - logFactorial(count - chosen);
const randomWeight = (random, mean, deviation) => Number((mean + deviation * random.normal()).toFixed(4));

/** For each k, the log of the total weight of the ways to pick k of these log-weights. */
function logElementary(logs) {
  let totals = [0];
  for (const log of logs) {
    totals = [...totals, -Infinity].map((total, k) => logSum([total, k > 0 ? totals[k - 1] + log : -Infinity]));
  }
  return totals;
}

/** How many groundings of each way of writing the pull hold, when `k` of `n` atoms do. */
const PULLS = {
  "P(x) <=> P(y)": (k, n) => k * k + (n - k) ** 2,
  "P(x) => P(y)": (k, n) => n * n - k * (n - k),
  "P(x) ^ P(y)": (k) => k * k,
  "P(x) ^ P(y) ^ P(z)": (k) => k ** 3,
  "P(x) ^ P(y) => P(z)": (k, n) => n ** 3 - k * k * (n - k),
};

/** Atoms that all pull on each other, each with a weight of its own. */
export function pulling({ size, formula, weight, field, scatter = 0 }) {
  const random = Random.seeded(size);
  const fields = range(size).map(() => field + randomWeight(random, 0, scatter));
  const logTotal = (logs, already) =>
    logSum(logElementary(logs).map((log, k) => log + weight * PULLS[formula](k + already, size)));
  const logPartition = logTotal(fields, 0);
  const truth = new Map(
    fields.map((own, at) => [`P(T${at})`, Math.exp(own + logTotal(fields.toSpliced(at, 1), 1) - logPartition)]),
  );
  const units = fields.map((own, at) => `${own} P(T${at})`);
  return {
    model: [domain("thing", "T", size), "P(thing)", `${weight} ${formula}`, ...units].join("\n"),
    query: "P",
    truth,
  };
}

/** Things that all want the same one of three colours, of which the first is a little better. */
export function colours({ size, weight, field }) {
  const splits = range(size + 1).flatMap((a) => range(size + 1 - a).map((b) => [a, b, size - a - b]));
  const logs = splits.map((counts) => sum(counts.map((k) => weight * k * k - logFactorial(k))) + field * counts[0]);
  const total = logSum(logs);
  const shares = range(3).map((colour) =>
    sum(splits.map((counts, at) => (Math.exp(logs[at] - total) * counts[colour]) / size)),
  );
  const lines = ["Colour(thing, colour!)", `${weight} Colour(x, c) ^ Colour(y, c)`, `${field} Colour(x, C0)`];
  return {
    model: [domain("thing", "T", size), domain("colour", "C", 3), ...lines].join("\n"),
    query: "Colour",
    truth: new Map(range(size).flatMap((at) => shares.map((share, colour) => [`Colour(T${at},C${colour})`, share]))),
  };
}

/** Friends and smokers with nothing observed. */
export function smokers({ size, influence, smokes, friends, cancer = 1.5, symmetry = 0 }) {
  // The states of the two directions of a friendship, for people who smoke alike or not.
  const friendship = (alike) =>
    [0, 1, 2].map(
      (count) =>
        Math.log(count === 1 ? 2 : 1) + count * (friends - (alike ? 0 : influence)) - (count === 1 ? symmetry : 0),
    );
  const [same, mixed] = [friendship(true), friendship(false)];
  const gain = smokes + logSum([0, cancer]) - logSum([cancer, cancer]);
  const counts = normalised(
    range(size + 1).map((k) => logChoose(size, k) + k * gain + k * (size - k) * (logSum(mixed) - logSum(same))),
  );
  const smoking = sum(counts.map((share, k) => (share * k) / size));
  const unlike = sum(counts.map((share, k) => (share * 2 * k * (size - k)) / (size * (size - 1))));
  const friendly = (logs) => sum(normalised(logs).map((share, count) => (share * count) / 2));
  const truth = new Map();
  for (const x of range(size)) {
    truth.set(`Smokes(P${x})`, smoking).set(`Cancer(P${x})`, smoking / (1 + Math.exp(-cancer)) + (1 - smoking) / 2);
    for (const y of range(size)) {
      const chance = x === y ? 1 / (1 + Math.exp(-friends)) : unlike * friendly(mixed) + (1 - unlike) * friendly(same);
      truth.set(`Friends(P${x},P${y})`, chance);
    }
  }
  const lines = [
    "Friends(person, person)\nSmokes(person)\nCancer(person)",
    `${cancer} Smokes(x) => Cancer(x)`,
    `${influence} Friends(x, y) => (Smokes(x) <=> Smokes(y))`,
    `${smokes} Smokes(x)\n${friends} Friends(x, y)`,
    symmetry === 0 ? "" : `${symmetry} Friends(x, y) => Friends(y, x)`,
  ];
  return { model: [domain("person", "P", size), ...lines].join("\n"), query: "Smokes,Cancer,Friends", truth };
}

/** Ways of saying that `Same` is an equivalence. */
export const EQUIVALENCES = {
  textbook: "Same(x, x).\nSame(x, y) => Same(y, x).\nSame(x, y) ^ Same(y, z) => Same(x, z).",
  euclidean: "Same(x, x).\nSame(x, y) ^ Same(x, z) => Same(y, z).",
  substitution: "Same(x, x).\nSame(x, y) <=> Same(y, x).\nSame(x, y) => (Same(x, z) <=> Same(y, z)).",
};

/** A hard equivalence with random pair weights, summed over subsets. The pairs in `apart` are known to differ. */
export function equivalence({
  size,
  mean = 0,
  deviation = 1,
  rules = EQUIVALENCES.textbook,
  apart = [] as number[][],
}) {
  const random = Random.seeded(size);
  const pairs = range(size).flatMap((b) =>
    range(b).map((a) => ({ a, b, weight: randomWeight(random, mean, deviation) })),
  );
  const inside = (set, a, b) => (set >> a) & (set >> b) & 1;
  const classWeight = Float64Array.from({ length: 1 << size }, (_, set) =>
    apart.some(([a, b]) => inside(set, a, b))
      ? 0
      : Math.exp(sum(pairs.map(({ a, b, weight }) => weight * inside(set, a, b)))),
  );
  const totals = new Float64Array(1 << size).fill(1, 0, 1);
  for (let set = 1; set < totals.length; set++) {
    const rest = set & (set - 1);
    for (let left = rest; ; left = (left - 1) & rest) {
      totals[set] += classWeight[set ^ left] * totals[left];
      if (left === 0) break;
    }
  }
  const all = totals.length - 1;
  const together = (a, b) =>
    sum(classWeight.map((weight, set) => inside(set, a, b) * weight * totals[all ^ set])) / totals[all];
  const lines = [
    ...pairs.map(({ a, b, weight }) => `${weight} Same(R${a}, R${b})`),
    ...apart.map(([a, b]) => `!Same(R${a}, R${b}).`),
  ];
  return {
    model: [domain("record", "R", size), "Same(record, record)", rules, ...lines].join("\n"),
    query: "Same",
    truth: new Map(pairs.map(({ a, b }) => [`Same(R${b},R${a})`, together(a, b)])),
  };
}

const ONE_ROW = "Match(x, z) ^ Match(y, z) => x = y.";

/** Ways of saying that `Match` is one to one and onto. */
export const MATCHINGS = {
  exclusive: `Match(row, column!)\n${ONE_ROW}`,
  clauses: `Match(row, column)\n${ONE_ROW}\nMatch(x, y) ^ Match(x, z) => y = z.\nEXIST y Match(x, y).\nEXIST x Match(x, y).`,
  nested: [
    "Match(row, column)",
    "EXIST y (Match(x, y) ^ FORALL z (Match(x, z) => z = y)).",
    "EXIST x (Match(x, y) ^ FORALL z (Match(z, y) => z = x)).",
  ].join("\n"),
  onto: "Match(row, column!)\nEXIST x Match(x, y).",
  inverse: "Match(row, column!)\nOwner(column, row!)\nMatch(x, y) <=> Owner(y, x).",
  counts: "Match(row, column)\n|y : Match(x, y)| = 1.\n|x : Match(x, y)| = 1.",
};

/** A perfect matching with random weights, summed over the sets of columns that the first rows take. */
export function matching({ size, deviation = 1, rules = MATCHINGS.exclusive }) {
  const random = Random.seeded(size);
  const weights = range(size).map(() => range(size).map(() => randomWeight(random, 0, deviation)));
  const odds = weights.map((row) => row.map(Math.exp));
  const all = (1 << size) - 1;
  const rowAfter = new Uint8Array(all + 1);
  const forward = new Float64Array(all + 1).fill(1, 0, 1);
  const backward = new Float64Array(all + 1).fill(1, all);
  const shares = weights.map((row) => row.map(() => 0));
  const eachFree = (set, visit) => {
    for (let column = 0; column < size; column++)
      if (!((set >> column) & 1)) visit(column, set | (1 << column), odds[rowAfter[set]][column]);
  };
  for (let set = 0; set < all; set++) {
    eachFree(set, (_, next, odd) => {
      rowAfter[next] = rowAfter[set] + 1;
      forward[next] += forward[set] * odd;
    });
  }
  for (let set = all - 1; set >= 0; set--) {
    eachFree(set, (column, next, odd) => {
      backward[set] += odd * backward[next];
      shares[rowAfter[set]][column] += (forward[set] * odd * backward[next]) / forward[all];
    });
  }
  const cells = range(size).flatMap((row) =>
    range(size).map((column) => ({ row, column, atom: `Match(R${row},C${column})` })),
  );
  const units = cells.map(({ row, column, atom }) => `${weights[row][column]} ${atom}`);
  return {
    model: [domain("row", "R", size), domain("column", "C", size), rules, ...units].join("\n"),
    query: "Match",
    truth: new Map(cells.map(({ row, column, atom }) => [atom, shares[row][column]])),
  };
}

/** Ways of saying that each step has one state. */
export const STATES = {
  exclusive: "State(step, state!)",
  clauses: "State(step, state)\nState(t, a) ^ State(t, b) => a = b.\nEXIST s State(t, s).",
};

/** A chain of exclusive states that prefer to stay, by the forward-backward algorithm. */
export function stickyChain({ size, states, stay, rules = STATES.exclusive }) {
  const random = Random.seeded(size);
  const hints = range(size).map((step) =>
    range(states).map(() => (step % 20 === 0 ? randomWeight(random, 0, 1.5) : 0)),
  );
  const messages = (steps) => {
    const arriving = [range(states).map(() => 0)];
    for (const hint of steps) {
      const before = arriving[arriving.length - 1];
      arriving.push(
        range(states).map((to) => logSum(before.map((log, from) => log + hint[from] + (from === to ? stay : 0)))),
      );
    }
    return arriving;
  };
  const [forward, backward] = [messages(hints), messages(hints.toReversed())];
  const truth = new Map();
  const units: string[] = [];
  hints.forEach((hint, step) => {
    normalised(hint.map((own, state) => own + forward[step][state] + backward[size - 1 - step][state])).forEach(
      (share, state) => {
        truth.set(`State(${step},S${state})`, share);
        if (hint[state] !== 0) units.push(`${hint[state]} State(${step}, S${state})`);
      },
    );
  });
  const lines = [
    `step = {0, ..., ${size - 1}}`,
    domain("state", "S", states),
    rules,
    `${stay} State(t, s) ^ State(t + 1, s)`,
  ];
  return { model: [...lines, ...units].join("\n"), query: "State", truth };
}
