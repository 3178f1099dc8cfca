// Refuses a network that will not fit, long before it is built: once a join has run for a moment, the growth so far is
// carried forward over a sampled estimate of its length.

import { type FactorGraphBuilder, type StopSignal, TooLargeError } from "@markov-logic/graph";
import { formatDiagnostic, type Join, type Location } from "@markov-logic/logic-core";

/** What the network and a solver on it take between them, in bytes. */
export const BYTES = { slot: 48, feature: 72, input: 20, term: 32 } as const;
const DEFAULT_MEMORY = 3 * 2 ** 30;
/** Groundings of one formula. Even if they all merge, more would take many minutes. */
const MAX_GROUNDINGS = 2e9;
/** The same for the bindings that a join tries on the way to them. */
const MAX_BINDINGS = 2e10;
const WORK_BETWEEN_CHECKS = 1 << 17;

/** A signal ended the run before the network was whole, so there is nothing to answer from. */
export class GroundingStoppedError extends Error {
  override readonly name: string = "GroundingStoppedError";

  constructor() {
    super("stopped while grounding, before there was a network to answer from");
  }
}

/** What a join grounds, for the message that refuses it. */
export interface Subject {
  /** Says what is too large, given how many it has, and what to do. */
  tooLarge(count: string): string;
  readonly location?: Location | undefined;
}

export class SizeMeter {
  /** Atoms looked up and slots made. */
  work = 0;
  /** Beyond what the builder's counts show. */
  extraBytes = 0;
  /** Once there is a network, a signal is for the solver to honour. */
  interruptible = true;
  readonly limit: number;
  private readonly builder: FactorGraphBuilder;
  private readonly signal: StopSignal | undefined;
  private nextCheck = WORK_BETWEEN_CHECKS;
  private join: Join | undefined;
  private subject!: Subject;
  private visits = 0;
  private expected = -1;
  private bytesAtStart = 0;

  constructor(builder: FactorGraphBuilder, limit = DEFAULT_MEMORY, signal?: StopSignal) {
    this.builder = builder;
    this.limit = limit;
    this.signal = signal;
  }

  private get bytes(): number {
    return this.builder.slotCount * BYTES.slot + this.builder.featureCount * BYTES.feature + this.extraBytes;
  }

  reset(): void {
    this.work = this.extraBytes = this.visits = 0;
    this.join = undefined;
    this.interruptible = true;
    this.nextCheck = WORK_BETWEEN_CHECKS;
  }

  /** Starts to watch a join. Without one, only the size reached so far counts. */
  watch(subject: Subject, join?: Join): void {
    this.subject = subject;
    this.join = join;
    this.visits = 0;
    this.expected = -1;
    this.bytesAtStart = this.bytes;
    if (join !== undefined) this.nextCheck = this.work + WORK_BETWEEN_CHECKS;
  }

  /** Follows each visit of the watched join. */
  visited(): void {
    this.visits++;
    if (++this.work >= this.nextCheck) this.check();
  }

  /** Refuses `count` things of `size` bytes that are about to be made, unless they fit `allowance` times the limit. */
  reserve(subject: Subject, count: number, size: number, allowance = 1): void {
    if (this.bytes + count * size > allowance * this.limit)
      throw this.refusal(subject, count, this.bytes + count * size);
  }

  /** Also called from within joins, which may run long between visits. */
  readonly check = (): void => {
    if (this.interruptible && this.signal?.aborted) throw new GroundingStoppedError();
    this.nextCheck = this.work + WORK_BETWEEN_CHECKS;
    if (this.expected < 0) {
      const { visits = 0, work = 0 } = this.join?.survey() ?? {};
      this.expected = visits;
      if (work > MAX_BINDINGS && visits < MAX_GROUNDINGS) throw this.refusal(this.subject, work, 0);
    }
    if (this.visits === 0) return;
    const total = Math.max(this.expected, this.visits);
    const projected = this.bytesAtStart + ((this.bytes - this.bytesAtStart) * total) / this.visits;
    if (projected > this.limit || total > MAX_GROUNDINGS) throw this.refusal(this.subject, total, projected);
  };

  private refusal(subject: Subject, count: number, bytes: number): TooLargeError {
    const round = (number: number): string => number.toLocaleString("en", { maximumSignificantDigits: 2 });
    const reason =
      bytes > this.limit
        ? `the network would take about ${round(bytes / 2 ** 20)} MB, and the limit is ${round(this.limit / 2 ** 20)} MB`
        : `the limits for one formula are ${round(MAX_GROUNDINGS)} groundings kept and ${round(MAX_BINDINGS)} tried`;
    const message = `too large to ground (${reason}): ${subject.tooLarge(round(count))}`;
    return new TooLargeError(formatDiagnostic({ message, location: subject.location }));
  }
}
