// Fit on one table and predict another.

import {
  addEntities,
  columnIndex,
  type EntitySchema,
  entityNames,
  parseCsv,
  requireColumn,
  type Table,
} from "@markov-logic/formats";
import type { Executor, RunOptions } from "@markov-logic/graph";
import { constantFor, Database, InputError, type Model, OptionError } from "@markov-logic/logic-core";
import { infer } from "@markov-logic/mln";
import { learnStructure } from "../structure/learn-structure.js";
import { learn } from "../weights/learn.js";
import { addLinks } from "./links.js";
import { modelOfTable, type TableModel, type TableOptions } from "./table-model.js";

/** How to fit a classifier. Tables are CSV text, or what `parseCsv` gives. */
export interface ClassifierOptions extends TableOptions, RunOptions {
  /** Pairs of row ids, with perhaps a third column of kinds or strengths. Links have no direction. */
  readonly links?: Table | string;
  /** Searches for rules over several columns, instead of writing one for each. Numbers are binned, by default in 4. */
  readonly learnRules?: boolean;
  /** Of the Gaussian prior on every weight. By default it is 1, and the classes' base rates are almost free. */
  readonly priorDeviation?: number;
  readonly executor?: Executor;
}

/** The prediction for one row. */
export interface Prediction {
  /** The row's id, or its number from 1 if the table has no ids. */
  readonly id: string;
  /** The most probable class. */
  readonly label: string;
  /** In the order of `classes`. */
  readonly probabilities: readonly number[];
}

/** The predictions for a table, in the order of its rows. */
export interface Classification {
  readonly classes: readonly string[];
  readonly rows: readonly Prediction[];
  /** False when learning or sampling ended before its stated accuracy. */
  readonly converged: boolean;
  /** Names the columns with values that training never met, which count as empty. */
  readonly notes: readonly string[];
}

/** A fitted classifier. */
export interface Classifier extends Pick<TableModel, "classes" | "schema" | "targetColumn" | "model"> {
  readonly notes: readonly string[];
  /**
   * Predicts every row, never reading the target column. With links, which default to those of training, the rows are
   * predicted together, and the training rows that they do not replace are evidence.
   */
  predict(
    table: Table | string,
    options?: Pick<ClassifierOptions, "links" | "executor" | keyof RunOptions>,
  ): Promise<Classification>;
}

const RULE_BINS = 4;

/** Learns to predict one column of a table from the others, and from the classes of linked rows. */
export async function fitClassifier(train: Table | string, options: ClassifierOptions): Promise<Classifier> {
  const table = asTable(train);
  return fitTableModel(table, describeTraining(table, options), options);
}

/** CSV text as a table; a table as it is. */
export function asTable(source: Table | string): Table {
  return typeof source === "string" ? parseCsv(source) : source;
}

/** Validates the options against the table. */
export function describeTraining(table: Table, options: ClassifierOptions): TableModel {
  const { links, learnRules, priorDeviation, bins = learnRules ? RULE_BINS : undefined } = options;
  if (learnRules && priorDeviation !== undefined) throw new OptionError("rule learning chooses its own prior");
  return modelOfTable(table, links === undefined ? undefined : asTable(links), { ...options, bins });
}

/** The table with only some of its rows. */
export function rowsOf(table: Table, keep: (row: number) => boolean): Table {
  const kept = (_: unknown, row: number): boolean => keep(row);
  return { ...table, rows: table.rows.filter(kept), lines: table.lines?.filter(kept) };
}

/** Fits a model that was described already, perhaps on more rows. */
export async function fitTableModel(
  train: Table,
  described: TableModel,
  options: ClassifierOptions,
): Promise<Classifier> {
  const { schema, predicate, classes, targetColumn, link } = described;
  const { priorDeviation, seed, signal, onProgress, executor } = options;
  const target = requireColumn(train, targetColumn);
  const trainNames = link && entityNames(train, schema.id);
  const trainLinks = options.links === undefined ? undefined : asTable(options.links);

  /** States the rows' attributes, and with `labelled` their classes. */
  const addRows = (world: Database, table: Table, labelled: boolean): string[] => {
    const names = entityNames(table, link && schema.id);
    addEntities(world, table, schema, names);
    if (!labelled) return names;
    table.rows.forEach((row, i) => {
      if (row[target] !== "") world.add(predicate, [names[i], constantFor(row[target])]);
    });
    return names;
  };

  const world = new Database();
  const labelled = addRows(
    world,
    rowsOf(train, (row) => train.rows[row][target] !== ""),
    true,
  );
  if (link && trainLinks && addLinks(world, trainLinks, link, new Set(labelled), schema.decimal) === 0) {
    throw new InputError(`no link joins two labelled rows by their "${schema.id}", so links can teach nothing`);
  }
  const run = { query: [predicate], seed, signal, onProgress };
  const learned: { model: Model; converged: boolean; notes: readonly string[] } = options.learnRules
    ? await learnStructure({ ...described.model, rules: [] }, [world], { ...run, executor })
    : await learn(described.model, [world], { ...run, priorDeviation, method: link ? "auto" : "pseudo-likelihood" });

  const predict: Classifier["predict"] = async (source, { links = trainLinks, ...running } = {}) => {
    const table = asTable(source);
    const evidence = new Database();
    const names = addRows(evidence, table, false);
    if (links !== undefined) {
      if (!link || !trainNames) throw new OptionError("the classifier was fitted without links");
      const asked = new Set(names);
      const others = addRows(
        evidence,
        rowsOf(train, (row) => !asked.has(trainNames[row])),
        true,
      );
      addLinks(evidence, asTable(links), link, new Set([...names, ...others]), schema.decimal);
    }
    const result = await infer({ seed, ...running, model: learned.model, evidence, query: [predicate] });
    const classOf = new Map(classes.map((name, i) => [constantFor(name), i]));
    const byRow = new Map(names.map((name) => [name, classes.map(() => 0)]));
    for (const { args, probability } of result) {
      const probabilities = byRow.get(args[0]);
      if (probabilities) probabilities[classOf.get(args[1]) as number] = probability;
    }
    const id = schema.id === undefined ? -1 : columnIndex(table, schema.id);
    const rows = [...byRow.values()].map((probabilities, row) => ({
      id: id < 0 ? String(row + 1) : table.rows[row][id],
      label: classes[probabilities.indexOf(Math.max(...probabilities))],
      probabilities,
    }));
    return {
      classes,
      rows,
      converged: learned.converged && result.converged,
      notes: unseenValues(schema, train, table),
    };
  };
  return { classes, schema, targetColumn, model: learned.model, notes: learned.notes, predict };
}

function unseenValues({ attributes }: EntitySchema, train: Table, table: Table): string[] {
  return attributes.flatMap(({ kind, column }) => {
    if (kind !== "categorical") return [];
    const [seen, asked] = [train, table].map((source) => {
      const position = requireColumn(source, column);
      return source.rows.map((row) => row[position]).filter(Boolean);
    });
    const known = new Set(seen);
    const unseen = asked.filter((value) => !known.has(value));
    if (unseen.length === 0) return [];
    return [`"${column}" has a value that training never met, such as "${unseen[0]}", in ${unseen.length} of the rows`];
  });
}
