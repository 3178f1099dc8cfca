import type { CommandModule } from "../shell/command.js";

type Entry = readonly [name: string, summary: string, load: () => Promise<CommandModule>];

/** Every command, in the order that help lists them. Only the one that is run gets loaded. */
export const commands: readonly Entry[] = [
  // inference
  // checking and converting
  // learning
  ["learn", "learn the weights of a model", () => import("./learn.js")],
  // role labelling
];

/** Summaries of the words that gather several commands. */
export const groups: ReadonlyMap<string, string> = new Map([["srl", "semantic role labelling"]]);
