import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dropPayload, payload } from "../shell/route.js";
import { Fault } from "../ui/fault.js";
import { Curves, Progress } from "../ui/progress.js";
import { Details, Summary } from "./report.js";
import { SetUp } from "./set-up.js";
import { origin, startTraining, training } from "./state.js";
import { text } from "./text.js";

function Steps(): VNode {
  return (
    <ol class="card blank steps">
      {(["firstStep", "secondStep", "thirdStep"] as const).map((step) => (
        <li key={step}>
          <h2>{text[step]}</h2>
          <p>{text[`${step}Note`]}</p>
        </li>
      ))}
    </ol>
  );
}

function Outcome(): VNode {
  const { running, status, result, fault, worker } = training;
  const card = useRef<HTMLElement>(null);
  // The button that starts a run may be a screen away from its progress.
  useLayoutEffect(() => {
    if (running.value) card.current?.scrollIntoView({ block: "nearest" });
  }, [running.value]);
  const curves = status.value?.curves.filter(({ phase }) => !phase.startsWith("threshold")) ?? [];
  if (!running.value && !result.value && !fault.value) return <Steps />;
  return (
    <section class="card outcome" ref={card} aria-label={text.results}>
      {running.value && <Progress status={status.value} onCancel={() => worker.cancel()} />}
      <Fault error={fault.value} onRetry={startTraining} />
      {result.value && <Summary trained={result.value} />}
      <Curves curves={curves} />
      {result.value && <Details trained={result.value} />}
    </section>
  );
}

/** A corpus in, a scored model out. */
export function TrainPage(): VNode {
  useLayoutEffect(() => {
    if (payload.value !== "corrected") return;
    origin.value = "corrected";
    dropPayload();
  }, []);
  return (
    <>
      <hgroup>
        <h1>{text.title}</h1>
        <p>{text.lead}</p>
      </hgroup>
      <div class="train">
        <SetUp />
        <Outcome />
      </div>
    </>
  );
}
