// Reading `.db` texts into databases.

import { Database } from "../database/database.js";
import { Symbols } from "../database/symbols.js";
import { addWeightColumns } from "../dialect/weight-column.js";
import type { Model } from "../model.js";
import { Includes, type ReadOptions } from "./directives.js";
import { FactReader, type FactSink } from "./fact-reader.js";
import { Fault, Faults, Source } from "./source.js";

/** How to read evidence. */
export interface DatabaseOptions extends ReadOptions {
  /** The table of constants, if it is to be shared with other databases. */
  readonly symbols?: Symbols;
}

function readWorlds(text: string, model: Model, options: ReadOptions, first: Database, several: boolean): Database[] {
  const worlds = [first];
  const sink: FactSink = {
    model,
    faults: new Faults(),
    includes: new Includes(options),
    database: first,
    nextWorld(start) {
      if (!several) throw new Fault("`---` begins a second world, but evidence is one world; split the file", start, 3);
      this.database = new Database(first.symbols);
      worlds.push(this.database);
    },
  };
  new FactReader(new Source(text, options.file), sink).read();
  sink.faults.throwIfAny();
  for (const world of worlds) addWeightColumns(world, model);
  return worlds;
}

/** Reads the facts of one world, into a new database or `into`. Throws an `InputError` with every fault found. */
export function parseDatabase(
  text: string,
  model: Model,
  options: DatabaseOptions & { into?: Database } = {},
): Database {
  return readWorlds(text, model, options, options.into ?? new Database(options.symbols), false)[0];
}

/** Reads worlds separated by lines of `---`, which share their symbols. A separator with nothing beside it is ignored. */
export function parseDatabases(text: string, model: Model, options: DatabaseOptions = {}): Database[] {
  const worlds = readWorlds(text, model, options, new Database(options.symbols ?? new Symbols()), true);
  const filled = worlds.filter((world) => world.size + world.functions.size + world.domains.size > 0);
  return filled.length > 0 ? filled : worlds.slice(0, 1);
}
