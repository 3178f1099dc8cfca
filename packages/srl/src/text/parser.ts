// Dependency parsing: an MLN chooses each move of the transition system from the words on the stack and ahead, after
// the features of Zhang and Nivre. A weaker parser can lead training astray on purpose, to teach recovery from mistakes.

import type { RunOptions } from "@markov-logic/graph";
import { classifierFormulas } from "../engine/classifier.js";
import { type Attributes, bin, type Facts, observe, type WorldSource } from "../engine/facts.js";
import { fit, pack } from "../engine/fit.js";
import { Stage } from "../engine/stage.js";
import { type Move, moves, ParseState } from "./transitions.js";
import { coarse, effort, type Parsed, type Tagged, withSources } from "./treebank.js";

interface Context {
  readonly sentence: Tagged;
  readonly state: ParseState;
}

type Place = (state: ParseState) => number | undefined;

const stack =
  (depth: number): Place =>
  (state) =>
    state.stack.at(-1 - depth);
const buffer =
  (offset: number): Place =>
  (state) =>
    state.next + offset;
const child =
  (parent: Place, side: "left" | "right", fromEdge: number): Place =>
  (state) =>
    state[side][parent(state) ?? 0]?.at(-1 - fromEdge);

/** S0 is the top of the stack and B0 the next word; L and R are a word's outermost children, and L2 and R2 the next. */
const places: Readonly<Record<string, Place>> = {
  ...{ S0: stack(0), S1: stack(1), S2: stack(2), B0: buffer(0), B1: buffer(1), B2: buffer(2) },
  ...{ S0L: child(stack(0), "left", 0), S0L2: child(stack(0), "left", 1) },
  ...{ S0R: child(stack(0), "right", 0), S0R2: child(stack(0), "right", 1) },
  ...{ S1L: child(stack(1), "left", 0), S1R: child(stack(1), "right", 0) },
  ...{ B0L: child(buffer(0), "left", 0), B0L2: child(buffer(0), "left", 1) },
};

function column(name: "word" | "tag", place: Place): (context: Context) => string {
  return ({ sentence, state }) => sentence[name][place(state) ?? -1] ?? "-";
}

function children({ sentence, state }: Context, word: number | undefined, side: "left" | "right"): string {
  return (state[side][word ?? 0] ?? [])
    .slice(-3)
    .map((other) => coarse(sentence.tag[other]))
    .join(" ");
}

function attributes(): Attributes<Context> {
  const columns = Object.entries(places).flatMap(([name, place]) => [
    [`${name}Word`, column("word", place)],
    [`${name}Tag`, column("tag", place)],
  ]);
  const others: Attributes<Context> = {
    Source: ({ sentence }) => sentence.source,
    Gap: ({ state }) => bin(state.next - (state.stack.at(-1) ?? state.next)),
    StackGap: ({ state: { stack } }) =>
      stack.length > 1 ? bin(stack[stack.length - 1] - stack[stack.length - 2]) : "-",
    S0Left: (context) => children(context, context.state.stack.at(-1), "left"),
    S0Right: (context) => children(context, context.state.stack.at(-1), "right"),
    S1Left: (context) => children(context, context.state.stack.at(-2), "left"),
    B0Left: (context) => children(context, context.state.next, "left"),
    /** The next verb or clause boundary, for which a subject on the stack may be waiting. */
    Ahead: ({ sentence, state }) =>
      sentence.tag.slice(state.next, state.next + 10).find((tag) => /^(?:VERB|AUX|.CONJ|PUNCT)/.test(tag)) ?? "-",
  };
  return { ...Object.fromEntries(columns), ...others };
}

const templates = `
  S0Word, S0Tag, S0Word S0Tag, B0Word, B0Tag, B0Word B0Tag, S1Word, S1Tag, B1Word, B1Tag, B2Word
  S0Word B0Word, S0Word B0Tag, S0Tag B0Word, S0Tag B0Tag, S0Word S0Tag B0Tag, S0Tag B0Word B1Tag, B0Tag B1Tag
  S1Word S0Word, S1Word S0Tag, S1Tag S0Word, S1Tag S0Tag, S1Tag S0Word B0Tag, S1Word S0Tag B0Tag, S1Tag S0Tag B0Word
  S1Tag S0Tag B0Tag, S0Tag B0Tag B1Tag, B0Tag B1Tag B2Tag, S2Tag S1Tag S0Tag, S1Tag S0Tag B0Tag B1Tag, B0Word B1Word
  S2Tag S1Tag S0Tag B0Tag, S0Tag B0Tag B1Tag B2Tag, S2Word S0Tag, S0Tag B0Tag B1Word, B0Tag B1Word
  S0Tag S0LTag B0Tag, S0Tag S0RTag B0Tag, S0Tag B0Tag B0LTag, S1Tag S0Tag S0LTag, S1Tag S1RTag S0Tag, S1Tag S1LTag S0Tag
  S0Tag S0LTag S0L2Tag, S0Tag S0RTag S0R2Tag, B0Tag B0LTag B0L2Tag, S0LWord S0Tag B0Tag, S0LWord S1Word, S0LWord S1Tag S0Tag
  S0LWord S2Word, S0LWord S2Tag S1Tag, S0RWord S0Tag, B0LWord S0Tag B0Tag, B0LWord S0Word, S1LWord S1Tag S0Tag, S1RWord S0Tag
  S0L2Word S0Tag S1Tag, B0L2Word B0Tag S0Tag, S0LWord S0Word
  Gap S0Tag B0Tag, Gap S0Word, Gap B0Word, StackGap S1Tag S0Tag, StackGap S1Word
  S0Left S0Tag S1Tag, S0Left S0Tag B0Tag, S0Right S0Tag B0Tag, S0Right S0Word, B0Left B0Tag S0Tag, S1Left S1Tag S0Tag
  Ahead S0Tag S1Tag, Ahead S0Tag B0Tag, Ahead S0LTag S1Word`;
const bySource =
  "S0Word, B0Word, S1Word S0Tag, S0Word B0Tag, S1Tag S0Tag, S0Tag B0Tag, S1Tag S0Tag B0Tag, S0Left S0Tag S1Tag";

/** Chooses among the allowed moves of a state. */
export type Policy = (sentence: Tagged, state: ParseState) => Move;

function observeState(facts: Facts, observed: Attributes<Context>, context: Context, step: number): void {
  observe(facts, observed, context, [step]);
  for (const move of context.state.allowed()) facts.writer("Allowed")?.of(step, move);
}

/** Learns to parse. Where `guide` gives a policy for a sentence, the states that its mistakes lead to are learned too. */
export async function trainParser(
  treebank: readonly Parsed[],
  run: RunOptions,
  guide?: (index: number) => Policy | undefined,
): Promise<Uint8Array> {
  const observed = attributes();
  const worlds = treebank.map(
    (sentence, index): WorldSource =>
      (facts) => {
        let step = 0;
        const walk = (policy?: Policy): void => {
          const state = new ParseState(sentence.word.length - 1);
          let astray = false;
          for (let allowed = state.allowed(); allowed.length > 0; allowed = state.allowed()) {
            const best = state.best(sentence.head);
            if (best.length < allowed.length && (!policy || astray)) {
              observeState(facts, observed, { sentence, state }, ++step);
              facts.writer("Move")?.of(step, best[0]);
            }
            const move = policy && allowed.length > 1 ? policy(sentence, state) : best[0];
            astray ||= !best.includes(move);
            state.apply(move);
          }
        };
        walk();
        const policy = guide?.(index);
        if (policy) walk(policy);
      },
  );
  const formulas = classifierFormulas("Move", moves, withSources(templates, bySource, treebank), true);
  const settings = { ...run, ...effort(treebank), learningRate: 0.1, phase: "parsing" };
  return pack(await fit(formulas, "Move", worlds, settings));
}

/** The policy that a learned parser follows. */
export function policyOf(bytes: Uint8Array): Policy {
  const stage = new Stage(bytes, "Move");
  const observed = attributes();
  return (sentence, state) => stage.decide((facts) => observeState(facts, observed, { sentence, state }, 1))[1] as Move;
}

/** The head of each word. */
export function parse(sentence: Tagged, policy: Policy): Int32Array {
  const state = new ParseState(sentence.word.length - 1);
  for (let allowed = state.allowed(); allowed.length > 0; allowed = state.allowed()) {
    state.apply(allowed.length === 1 ? allowed[0] : policy(sentence, state));
  }
  return state.head;
}
