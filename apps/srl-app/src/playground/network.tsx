import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { text as shared } from "../shell/text.js";
import { Fault } from "../ui/fault.js";
import { lazy } from "../ui/lazy.js";
import { useAnswer } from "../ui/use-answer.js";
import type { Inferred } from "../worker/solve.js";
import { run, solver } from "./state.js";
import { text } from "./text.js";

const Graph = lazy(async () => (await import("./graph.js")).Graph);
const SHOWN_CLIQUES = 40;

/** The ground Markov network, or the part around one atom, with its maximal cliques. */
export function Network({ found }: { found: Inferred }): VNode {
  const [centre, setCentre] = useState<string>();
  const [chosen, setChosen] = useState<readonly number[]>();
  const { value: around, fault } = useAnswer(() => solver.worker.call("network", centre), [found, centre]);
  if (!around) return fault ? <Fault error={fault} onRetry={run} /> : <p class="quiet waiting">{shared.loading}</p>;
  const { nodes, cliques, total } = around;
  const isPart = nodes.length < total;
  const clique = cliques.find((each) => each === chosen);
  return (
    <>
      <p class="quiet">
        {text.whole} {isPart && text.part(nodes.length, total)}
      </p>
      {isPart && (
        <label class="row">
          {text.centre}
          <input
            class="grow"
            list="nearby-atoms"
            placeholder={nodes[0].atoms[0]}
            spellcheck={false}
            onChange={({ currentTarget }) => setCentre(currentTarget.value || undefined)}
          />
          <datalist id="nearby-atoms">
            {nodes.map(({ label, atoms }) => (
              <option key={label} value={atoms[0]} />
            ))}
          </datalist>
        </label>
      )}
      {around.notFound && <p class="note">{text.noNode}</p>}
      <Graph
        label={text.network}
        around={around}
        clique={clique}
        onChoose={(at) => isPart && setCentre(nodes[at].atoms[0])}
      />
      <h3>{text.cliques(cliques.length)}</h3>
      <div class="cliques">
        {cliques.slice(0, SHOWN_CLIQUES).map((members) => (
          <button
            key={members.join()}
            type="button"
            aria-pressed={members === clique}
            onClick={() => setChosen(members === clique ? undefined : members)}
          >
            {members.map((at) => nodes[at].label).join(" · ")}
          </button>
        ))}
        {cliques.length > SHOWN_CLIQUES && "…"}
      </div>
    </>
  );
}
