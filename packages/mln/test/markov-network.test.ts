import { expect, test } from "vitest";
import { groundMarkovNetwork } from "../src/index.js";

const named = ({ nodes }, groups) => groups.map((group) => group.map((at) => nodes[at].label).sort()).sort();
const chain = { model: "t = {1, ..., 100}\nP(t)\n1 P(i) => P(i + 1)", query: "P" };

test("a small network is given whole, with a clique for each ground formula", async () => {
  const model = "p = {A, B}\nS(p)\nC(p)\nF(p, p)\n1 S(x) => C(x)\n1 F(x, y) => (S(x) <=> S(y))";
  const whole = (await groundMarkovNetwork({ model, query: "S,C,F" })).neighbourhood();
  expect(whole.nodes).toHaveLength(8);
  expect(named(whole, whole.cliques)).toEqual([
    ["C(A)", "S(A)"],
    ["C(B)", "S(B)"],
    ["F(A,A)"],
    ["F(A,B)", "S(A)", "S(B)"],
    ["F(B,A)", "S(A)", "S(B)"],
    ["F(B,B)"],
  ]);
});

test("a neighbourhood holds the nearest nodes and the edges among them", async () => {
  const around = (await groundMarkovNetwork(chain)).neighbourhood({ centre: "P(50)", limit: 3 });
  expect(around.total).toBe(100);
  expect(named(around, around.edges)).toEqual([
    ["P(49)", "P(50)"],
    ["P(50)", "P(51)"],
  ]);
});

test("evidence cuts the network", async () => {
  const network = await groundMarkovNetwork({ ...chain, evidence: "P(3)" });
  expect(network.neighbourhood({ centre: "P(1)" }).nodes.map(({ label }) => label)).toEqual(["P(1)", "P(2)"]);
});

test("the values of a `!` argument are one node", async () => {
  const model = "c = {R, G, B}\nn = {X, Y}\nHas(n, c!)\n1 Has(X, c) => Has(Y, c)";
  const whole = (await groundMarkovNetwork({ model, query: "Has" })).neighbourhood({ centre: "Has(Y, G)" });
  expect(whole.nodes.map(({ label }) => label)).toEqual(["Has(Y,_)", "Has(X,_)"]);
  expect(whole.nodes[0].atoms).toEqual(["Has(Y,R)", "Has(Y,G)", "Has(Y,B)"]);
});
