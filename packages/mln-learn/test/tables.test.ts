import { Random } from "@markov-logic/graph";
import { encodeModel } from "@markov-logic/mln";
import { describe, expect, it } from "vitest";
import { formatEvaluation, htmlReport } from "../src/index.js";
import {
  crossValidateClassifier,
  decodeClassifier,
  encodeClassifier,
  fitClassifier,
  scoreClassification,
} from "../src/tables/index.js";

const sum = (list) => list.reduce((total, x) => total + x, 0);
const softmax = (scores) => scores.map((score) => Math.exp(score) / sum(scores.map(Math.exp)));
const csv = (header, rows) => [header, ...rows].join("\n");

/** Multinomial logistic regression by plain gradient descent, with a unit Gaussian prior. */
function regression(inputs, labels, classCount) {
  const weights = Array.from({ length: classCount }, () => inputs[0].map(() => 0));
  const predict = (x) => softmax(weights.map((row) => sum(row.map((w, j) => w * x[j]))));
  for (let step = 0; step < 600; step++) {
    const predictions = inputs.map(predict);
    for (const [c, row] of weights.entries()) {
      for (const j of row.keys())
        row[j] -= 0.03 * (row[j] + sum(inputs.map((x, i) => x[j] * (predictions[i][c] - Number(labels[i] === c)))));
    }
  }
  return predict;
}

describe("a classifier without links", () => {
  it("agrees with multinomial logistic regression", async () => {
    const random = Random.seeded(1);
    const rows = Array.from({ length: 50 }, (_, i) => {
      const [size, colour] = [Math.round(100 + 30 * random.normal()), random.below(3)];
      return { size, colour, label: (colour + Number(size + 20 * random.normal() > 110)) % 3, missing: i % 10 === 0 };
    });
    const known = rows.filter((row) => !row.missing).map((row) => row.size);
    const mean = sum(known) / known.length;
    const deviation = Math.sqrt(sum(known.map((size) => (size - mean) ** 2)) / known.length);
    const inputs = rows.map(({ size, colour, missing }) => [
      1,
      missing ? 0 : (size - mean) / deviation,
      ...[0, 1, 2].map((c) => Number(c === colour)),
    ]);
    const expected = inputs.map(
      regression(
        inputs,
        rows.map((row) => row.label),
        3,
      ),
    );

    const text = csv(
      "size,colour,kind",
      rows.map((row) => [row.missing ? "" : row.size, ["red", "light blue", "Green"][row.colour], row.label]),
    );
    const classifier = await fitClassifier(text, { target: "Kind", priorDeviation: 1 });
    const result = await classifier.predict(text);
    expect(result.classes).toEqual(["0", "1", "2"]);
    for (const [i, { probabilities, label }] of result.rows.entries()) {
      for (const c of [0, 1, 2]) expect(probabilities[c]).toBeCloseTo(expected[i][c], 3);
      expect(label).toBe(String(expected[i].indexOf(Math.max(...expected[i]))));
    }
  });

  const WEATHER = "day,sky,play\nMon,sun,yes\nTue,sun,yes\nWed,rain,no\nThu,rain,no\nFri,sun,yes\nSat,rain,\n";

  it("matches columns by name, ignores the target, and gives an unseen value no weight", async () => {
    const classifier = await fitClassifier(WEATHER, { target: "play" });
    const { rows, notes } = await classifier.predict("PLAY;extra;Sky;Day\nno;1;sun;A\nyes;2;rain;B\n;3;fog;C\n;4;;D\n");
    expect(rows.map(({ id, label }) => id + label)).toEqual(["Ayes", "Bno", "Cyes", "Dyes"]);
    expect(notes.join()).toMatch(/"sky" .* such as "fog"/);
    expect(rows[2].probabilities).toEqual(rows[3].probabilities);
    await expect(classifier.predict("day,skies\nA,sun\n")).rejects.toThrow(/no column "sky"/);
  });

  it("points out values that differ only in spelling", async () => {
    const { notes } = await fitClassifier(`${WEATHER}Sun,sun.,Yes\n`, { target: "play" });
    expect(notes.join()).toMatch(/"play" has both "yes" and "Yes".*"sky" has both "sun" and "sun\."/);
  });

  it("names a target that is absent, constant or a measurement", async () => {
    await expect(fitClassifier(WEATHER, { target: "plai" })).rejects.toThrow(/did you mean `play`/);
    await expect(fitClassifier("a,b\n1,x\n2,x\n", { target: "b" })).rejects.toThrow(/only one value/);
    const prices = csv(
      "a,b",
      Array.from({ length: 30 }, (_, i) => [i % 2, i * 1.5]),
    );
    await expect(fitClassifier(prices, { target: "b" })).rejects.toThrow(/must hold classes/);
  });

  const RARE = csv(
    "id,name,noise,fault",
    Array.from({ length: 100 }, (_, i) => [i, `N${i}`, `V${i % 3}`, i % 20 ? "no" : "yes"]),
  );

  it("scores each class apart, so that a rare one that is never found shows", async () => {
    const scores = await crossValidateClassifier(RARE, { target: "fault" });
    expect(scores.predicates[0].aucPr).toBeGreaterThan(0.85);
    const rare = scores.predicates[0].classes[1];
    expect(rare).toMatchObject({ label: "yes", count: 100, positives: 5, recall: 0 });
    expect(rare.aucPr).toBeLessThan(0.2);
    expect(formatEvaluation(scores)).toMatch(/^yes +100 +5 /m);
    expect(htmlReport(scores)).toContain(`<dt>AUC-PR</dt><dd>${rare.aucPr.toFixed(4)}`);
  });

  it("leaves out a column of names, unless it is called categorical", async () => {
    const columns = async (categorical) =>
      (await fitClassifier(RARE, { target: "fault", categorical })).schema.attributes.map(({ column }) => column);
    expect(await columns([])).toEqual(["noise"]);
    expect(await columns(["NAME"])).toEqual(["name", "noise"]);
  });

  it("learns a rule over two columns that no single column explains", async () => {
    const text = csv(
      "a,b,same",
      Array.from({ length: 120 }, (_, i) => [`A${i % 2}`, `B${(i >> 1) % 2}`, i % 2 === (i >> 1) % 2]),
    );
    const accuracy = async (learnRules) =>
      (await crossValidateClassifier(text, { target: "same", learnRules, folds: 2 })).predicates[0].labels.accuracy;
    expect(await accuracy(true)).toBe(1);
    expect(await accuracy(false)).toBeLessThan(0.8);
  });
});

describe("a classifier with links", () => {
  const SIZE = 300;
  const random = Random.seeded(2);
  const people = Array.from({ length: SIZE }, (_, id) => [
    id,
    `H${random.float() < 0.65 ? id % 2 : 1 - (id % 2)}`,
    `G${id % 2}`,
  ]);
  const pairs = people.map(([id]) => [
    id,
    2 * random.below(SIZE / 2) + (random.float() < 0.95 ? id % 2 : 1 - (id % 2)),
  ]);
  const train = csv("id,hint,group", people.slice(100));
  const test = people.slice(0, 100);

  it.each([
    ["plain", csv("from,to", pairs)],
    [
      "weighted",
      csv(
        "weight,source,target",
        pairs.map((pair) => [1.5, ...pair]),
      ),
    ],
    [
      "typed",
      csv(
        "a,b,kind",
        pairs.map((pair, i) => [...pair, i % 2 ? "friend" : "kin"]),
      ),
    ],
  ])("uses the classes of neighbours through %s links", async (_, links) => {
    const accuracy = async (options) => {
      const classifier = await fitClassifier(train, { target: "group", ...options });
      const result = await classifier.predict(
        csv(
          "id,hint",
          test.map((row) => row.slice(0, 2)),
        ),
      );
      return scoreClassification(
        result,
        test.map((row) => row[2]),
        "group",
      ).predicates[0].labels.accuracy;
    };
    expect(await accuracy({ links })).toBeGreaterThan((await accuracy({})) + 0.15);
  });

  it.each([
    ["numbers", {}],
    ["bins", { bins: 3 }],
    ["links", { links: csv("from,to", pairs) }],
  ])("predicts the same with %s once saved and opened", async (_, options) => {
    const table = (rows) =>
      csv(
        "id,hint,group,size,secret",
        rows.map((row) => [...row, row[0] % 7, "hush"]),
      );
    const fitted = await fitClassifier(table(people.slice(100)), { target: "group", ignore: ["secret"], ...options });
    const bytes = encodeClassifier(fitted);
    const asked = table([...test, ["new", "H9", ""]]).replace("NaN", "");
    expect(await decodeClassifier(bytes).predict(asked)).toEqual(await fitted.predict(asked));
    expect(new TextDecoder().decode(bytes)).not.toContain("hush");
    expect(() => decodeClassifier(bytes.subarray(0, 100))).toThrow(/truncated/);
    expect(() => decodeClassifier(encodeModel(fitted.model), "m.mlnb")).toThrow(/m.mlnb is not a saved classifier/);
  });

  it("follows dense links when the columns say nothing", async () => {
    const rows = Array.from({ length: 600 }, (_, id) => [id, `G${id % 3}`]);
    const partner = (id) => 3 * random.below(200) + (random.float() < 0.8 ? id % 3 : random.below(3));
    const links = csv(
      "from,to",
      [...rows, ...rows, ...rows].map(([id]) => [id, partner(id)]),
    );
    const { predicates } = await crossValidateClassifier(csv("id,group", rows), { target: "group", links, folds: 3 });
    expect(predicates[0].labels.accuracy).toBeGreaterThan(0.9);
  });

  it("says when no link reaches the predicted rows", async () => {
    const classifier = await fitClassifier(train, { target: "group", links: csv("from,to", pairs) });
    expect((await classifier.predict("id,hint\nnew,H0\n")).notes).toEqual(["no link names any of the predicted rows"]);
  });

  it("refuses links that name no two training rows", async () => {
    await expect(fitClassifier(train, { target: "group", links: "a,b\nx,y\n" })).rejects.toThrow(/no link joins/);
  });
});
