// Shows the phase of a long run: one line redrawn on a terminal, an occasional line in a log. A quick run shows nothing.

import type { Progress } from "@markov-logic/graph";

const QUIET_MS = 700;
const REDRAW_MS = 100;
const LOG_MS = 3000;

export class ProgressLine {
  private latest: Progress = { phase: "reading" };
  private drawn = false;

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.drawIn(QUIET_MS);
  }

  update(progress: Progress): void {
    this.latest = progress;
  }

  /** Makes way for other output. */
  clear(): void {
    if (this.drawn) this.stream.write("\r\x1b[K");
    this.drawn = false;
  }

  private drawIn(delay: number): void {
    setTimeout(() => this.draw(), delay).unref();
  }

  private draw(): void {
    const { phase, done, total, detail } = this.latest;
    // A command that only waits, as a worker does, has no phase to show.
    if (phase === "") return;
    const count = done === undefined ? "" : ` ${done}${total === undefined ? "" : `/${total}`}`;
    const text = `[${process.uptime().toFixed(1)} s] ${phase}${count}${detail ? `: ${detail}` : ""}`;
    const { isTTY, columns } = this.stream;
    this.stream.write(isTTY ? `\r\x1b[K${text.replaceAll("\n", " ").slice(0, (columns || 80) - 1)}` : `${text}\n`);
    this.drawn = isTTY;
    this.drawIn(isTTY ? REDRAW_MS : LOG_MS);
  }
}
