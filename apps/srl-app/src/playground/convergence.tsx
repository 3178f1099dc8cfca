import type { VNode } from "preact";
import { language } from "../shell/language.js";
import { text as shared } from "../shell/text.js";
import { Fault } from "../ui/fault.js";
import { Chart, Curves } from "../ui/progress.js";
import { useAnswer } from "../ui/use-answer.js";
import type { Inferred } from "../worker/solve.js";
import { run, solver } from "./state.js";
import { text } from "./text.js";

function Estimates({ found }: { found: Inferred }): VNode {
  const { value, fault } = useAnswer(() => solver.worker.call("estimates"), [found]);
  if (!value) return fault ? <Fault error={fault} onRetry={run} /> : <p class="quiet waiting">{shared.loading}</p>;
  const ticks = value.tolerances.map((tolerance) => tolerance.toLocaleString(language.value));
  return (
    <Chart title={text.estimates} axis={text.tolerance} x={[...ticks.keys()]} ticks={ticks} series={value.series} />
  );
}

/** The run's own curves and, if it sampled, how its estimates settle. */
export function Convergence({ found }: { found: Inferred }): VNode {
  const curves = solver.status.value?.curves.filter(({ steps }) => steps.length > 1) ?? [];
  return (
    <>
      {!found.sampled && curves.length === 0 && <p class="quiet">{text.noTrace}</p>}
      <Curves curves={curves} />
      {found.sampled && <Estimates found={found} />}
    </>
  );
}
