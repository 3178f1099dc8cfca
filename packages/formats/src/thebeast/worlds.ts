// One database that takes on each world of a corpus in turn. The global atoms stay in it throughout.

import { Database } from "@markov-logic/logic-core";
import type { Corpus, World } from "./corpus.js";
import type { Vocabulary } from "./vocabulary.js";

/** Fills one reused database with the global atoms and one world's own. */
export class WorldLoader {
  private readonly database: Database;
  private readonly isGlobal = (predicate: string): boolean => this.vocabulary.theory.roles.get(predicate) === "global";

  constructor(
    private readonly vocabulary: Vocabulary,
    globals: readonly Corpus[],
  ) {
    this.database = new Database(vocabulary.symbols);
    for (const corpus of globals) for (const world of corpus.worlds) corpus.copy(world, this.database, this.isGlobal);
  }

  /** The world, with its atoms of hidden predicates only if `gold`. It is valid until the next call. */
  load(corpus: Corpus, world: World, gold: boolean): Database {
    const { database, isGlobal } = this;
    const { theory } = this.vocabulary;
    for (const table of database.tables.values()) if (!isGlobal(table.name)) table.clear();
    corpus.copy(world, database, (predicate) => !isGlobal(predicate) && (gold || !theory.isHidden(predicate)));
    return database;
  }
}
