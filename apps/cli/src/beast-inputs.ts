// theBeast's files as the inputs of `mln convert`.

import { readAtoms } from "@markov-logic/formats/thebeast";
import { type Database, InputError, type Model, OptionError } from "@markov-logic/logic-core";
import { readText } from "@markov-logic/logic-core/node";
import { convertScript } from "@markov-logic/mln-learn/beast";
import { diskFiles } from "@markov-logic/mln-learn/node";
import { isScriptName } from "./file-names.js";
import { loadModel, type ModelFlags, noting } from "./inputs.js";
import type { Session } from "./shell/session.js";

/** Reads a PML model, `.atoms` files or both. With `train` false, the files must hold one world. */
export async function loadBeastFiles(
  session: Session,
  flags: ModelFlags,
  atoms: readonly string[] | undefined,
  train: boolean,
): Promise<{ model: Model; worlds?: Database[] }> {
  let loaded: { model: Model; worlds: Database[] };
  if (isScriptName(flags.input)) {
    if (flags.dialect !== undefined) throw new OptionError("--dialect does not apply to PML");
    loaded = await convertScript(flags.input, { files: diskFiles, atoms, gold: train, ...noting(session) });
  } else {
    const model = loadModel(session, flags);
    loaded = { model, worlds: (atoms ?? []).flatMap((file) => [...readAtoms(readText(file), { file, model })]) };
  }
  if (atoms && !train && loaded.worlds.length !== 1) {
    throw new InputError(`-e takes one world, but the atoms hold ${loaded.worlds.length}; use -t for separate worlds`);
  }
  return { model: loaded.model, worlds: atoms && loaded.worlds };
}
