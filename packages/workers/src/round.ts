// One call of a runner: its inputs are shared between the calling thread and whichever threads are ready.
//
// The caller works too, since it is already prepared and warm. It cannot hand out inputs in the middle of one, so each
// thread is topped up beforehand to half of its fair share of what remains (factoring; Hummel, Schonberg and Flynn
// 1992). An input that fails elsewhere is run again by the caller: a dead thread loses nothing, and a real fault
// surfaces as the job's own error.

import type { StopSignal } from "./job.js";
import type { Thread } from "./thread.js";

export interface Crew<Input, Output> {
  readonly key: string;
  runHere(input: Input, signal?: StopSignal): Promise<Output>;
  /** The threads that can take this job now, told how many inputs are still to be handed out. */
  ready(unclaimed: number): readonly Thread[];
  /** Whether any thread may have news, which only a turn of the event loop delivers. */
  readonly hasThreads: boolean;
}

const POLL_MS = 20;
const MAX_QUEUED = 32;

export async function runRound<Input, Output>(
  crew: Crew<Input, Output>,
  inputs: readonly Input[],
  signal?: StopSignal,
): Promise<Output[]> {
  const outputs = new Array<Output>(inputs.length);
  const returned: number[] = [];
  // Pages that are not cross-origin isolated have no shared memory; there, inputs already handed out run to their end.
  const stop = signal && typeof SharedArrayBuffer === "function" ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  let next = 0;
  let away = 0;
  let wake = (): void => {};

  const send = (thread: Thread, index: number): void => {
    away++;
    thread
      .run(crew.key, inputs[index], stop)
      .then(
        (output) => {
          outputs[index] = output as Output;
        },
        () => returned.push(index),
      )
      .then(() => {
        away--;
        wake();
      });
  };

  while (next < inputs.length || returned.length > 0 || away > 0) {
    if (stop && signal?.aborted) Atomics.store(stop, 0, 1);
    const mine = returned.pop() ?? (next < inputs.length ? next++ : undefined);
    if (mine === undefined) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, POLL_MS);
        wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      continue;
    }
    const threads = signal?.aborted ? [] : crew.ready(inputs.length - next);
    const share = (inputs.length - next + away + 1) / (threads.length + 1);
    const quota = Math.min(Math.round(share), Math.max(2, Math.ceil(share / 2)), MAX_QUEUED);
    for (let depth = 1; depth <= Math.max(1, quota); depth++) {
      for (const thread of threads) if (thread.load < depth && next < inputs.length) send(thread, next++);
    }
    outputs[mine] = await crew.runHere(inputs[mine], signal);
    if (crew.hasThreads) await nextTurn();
  }
  return outputs;
}

/** Lets pending messages in. A timer would do, but browsers round nested ones up to 4 ms. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}
