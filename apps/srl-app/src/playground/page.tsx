import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { payload } from "../shell/route.js";
import { Fault } from "../ui/fault.js";
import type { Remarks } from "../worker/check.js";
import { Controls } from "./controls.js";
import { Results } from "./results.js";
import { SheetBar } from "./sheet-bar.js";
import { current } from "./sheets.js";
import { SourcePane } from "./source-pane.js";
import { arrive, checker, openFault, openLink, run, solver } from "./state.js";
import { text } from "./text.js";
import type { Work } from "./work.js";

const PAUSE_MS = 150;

/** The remarks on some work, found once typing pauses. */
function useRemarks(work: Work): Remarks | undefined {
  const [remarks, setRemarks] = useState<Remarks>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      // A checker that fails is started again by the next change, and Run reports the same errors.
      const found = await checker.call("check", work).catch(() => undefined);
      if (wanted) setRemarks(found);
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [work]);
  return remarks;
}

function runOnShortcut(event: KeyboardEvent): void {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run();
}

/** A model and evidence to edit, run and learn from. */
export function PlaygroundPage(): VNode {
  const remarks = useRemarks(current.value.work);
  useLayoutEffect(() => {
    if (!payload.value && !solver.result.value && !solver.running.value) arrive();
    addEventListener("keydown", runOnShortcut);
    return () => removeEventListener("keydown", runOnShortcut);
  }, []);
  useLayoutEffect(() => {
    if (payload.value) openLink(payload.value);
  }, [payload.value]);
  return (
    <>
      <hgroup>
        <h1>{text.title}</h1>
        <p>{text.lead}</p>
      </hgroup>
      <SheetBar />
      <Fault error={openFault.value} />
      <div class="playground">
        <div class="sources">
          <SourcePane field="model" remarks={remarks?.model} />
          <SourcePane field="evidence" remarks={remarks?.evidence} />
        </div>
        <div class="card bench">
          <Controls remarks={remarks?.query} />
          <Results />
        </div>
      </div>
    </>
  );
}
