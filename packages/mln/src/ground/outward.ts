// Knowledge-based model construction (Wellman, Breese and Goldman): ground outward from the variables that exist, adding
// the formulas that touch each and the variables that those bring in. What the query cannot reach is never visited.

import { TupleSet } from "@markov-logic/logic-core";
import type { Emitter } from "./emitter.js";
import type { PredicateAtoms } from "./predicate-atoms.js";
import { triggersOf } from "./trigger.js";
import type { Workspace } from "./workspace.js";

/** Adds what `emitters` have to say about the component of every variable. Gives up past `maxVariables`. */
export function groundOutward(emitters: readonly Emitter[], maxVariables: number, workspace: Workspace): boolean {
  const { builder, meter, world } = workspace;
  const steps = new Map<PredicateAtoms, ((ids: Int32Array) => void)[]>();
  for (const emitter of emitters) {
    const { branch } = emitter;
    // A key may come twice in one run, and then counts twice; in a later run it has been added already.
    const seen = new TupleSet(branch.keys.length);
    const key = new Int32Array(branch.keys.length);
    let earlier = 0;
    const visit = (count: number): void => {
      if (seen.add(branch.read(branch.keys, key)) >= earlier) emitter.add(count);
    };
    for (const predicate of branch.predicates.map((name) => workspace.atomsOf(name))) {
      const list = steps.get(predicate) ?? [];
      steps.set(predicate, list);
      for (const trigger of triggersOf(branch, predicate, branch.keys)) {
        const tried = new TupleSet(trigger.bound.length);
        list.push((ids) => {
          emitter.prepare();
          const before = tried.size;
          if (!trigger.bind(ids) || tried.add(branch.read(trigger.bound, key)) < before) return;
          earlier = seen.size;
          meter.watch(emitter.part);
          trigger.join.on(world).forEach(visit);
        });
      }
    }
  }
  const ids = new Int32Array(Math.max(0, ...[...steps.keys()].map(({ declaration }) => declaration.types.length)));
  for (let variable = 0; variable < builder.variableCount; variable++) {
    if (builder.variableCount > maxVariables) return false;
    const predicate = workspace.variablePredicate[variable];
    const list = steps.get(predicate);
    if (list === undefined) continue;
    predicate.argumentsOf(workspace.variableBlock[variable], -1, ids);
    for (const step of list) step(ids);
  }
  return true;
}
