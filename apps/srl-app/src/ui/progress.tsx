import type { VNode } from "preact";
import { text } from "../shell/text.js";
import type { Curve, Status } from "../worker/status.js";
import { lazy } from "./lazy.js";
import { measureName, phaseName } from "./phases.js";

/** A line chart, loaded on first use. */
export const Chart = lazy(async () => (await import("./chart.js")).Chart);

/** The phase of a run, with a bar and Cancel. */
export function Progress({ status, onCancel }: { status?: Status; onCancel: () => void }): VNode {
  const { phase = "", done = 0, total } = status ?? {};
  const name = phaseName(phase);
  return (
    <div class="progress">
      <span role="status">{name}…</span>
      {total ? <progress key="known" aria-label={name} value={done} max={total} /> : <progress aria-label={name} />}
      <button type="button" onClick={onCancel}>
        {text.cancel}
      </button>
    </div>
  );
}

/** A chart for each phase that has a curve. */
export function Curves({ curves }: { curves: readonly Curve[] }): VNode {
  return (
    <div class="curves">
      {curves.slice(-4).map(({ phase, steps, values }) => (
        <Chart
          key={phase}
          title={phaseName(phase)}
          axis={text.step}
          x={steps}
          series={[{ name: measureName(phase), values }]}
        />
      ))}
    </div>
  );
}
