// Turns the engine's stream of progress into a few messages a second, so that the page is never flooded.

import type { Progress } from "@markov-logic/graph";

/** The figure of merit of one phase, step by step. */
export interface Curve {
  readonly phase: string;
  steps: number[];
  values: number[];
}

/** Where a run is, and its curves so far. */
export interface Status extends Progress {
  readonly curves: readonly Curve[];
}

const INTERVAL_MS = 100;
const MOST_POINTS = 400;

/** Runs `work`, and keeps the page told of its progress. */
export async function watched<Result>(
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const curves = new Map<string, Curve>();
  let latest: Progress = { phase: "" };
  let sentAt = -Infinity;
  const send = (): void => {
    sentAt = performance.now();
    postMessage({ status: { ...latest, curves: [...curves.values()] } satisfies Status });
  };
  const result = await work((progress) => {
    const { phase, value } = progress;
    if (value !== undefined && Number.isFinite(value)) {
      const curve = curves.get(phase) ?? { phase, steps: [], values: [] };
      curves.set(phase, curve);
      extend(curve, value);
    }
    // A new phase may be silent for long, so it is announced sooner.
    const wait = phase === latest.phase ? INTERVAL_MS : INTERVAL_MS / 10;
    latest = progress;
    if (performance.now() - sentAt > wait) send();
  });
  send();
  return result;
}

function extend(curve: Curve, value: number): void {
  curve.steps.push((curve.steps.at(-1) ?? 0) + 1);
  curve.values.push(value);
  if (curve.steps.length <= MOST_POINTS) return;
  curve.steps = curve.steps.filter((_, at) => at % 2 === 0);
  curve.values = curve.values.filter((_, at) => at % 2 === 0);
}
