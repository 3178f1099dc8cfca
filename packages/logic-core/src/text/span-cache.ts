// A hash table from stretches of one text to integers. A name met before is found by comparing characters in place,
// so reading it again allocates nothing.

import { withRoom } from "../database/tuple-set.js";

/** A slot holds the hash, place in the pool, length and value of a name. Length 0 marks a free slot. */
const SLOT = 4;

export class SpanCache {
  private readonly text: string;
  private readonly compute: (name: string, start: number) => number;
  private slots = new Int32Array(SLOT * 64);
  private size = 0;
  /** The known names end to end: far more likely to be in the processor's cache than their places in the text. */
  private pool = new Uint16Array(256);
  private poolSize = 0;

  /** `compute` gives the value of a name, and is called once for each. */
  constructor(text: string, compute: (name: string, start: number) => number) {
    this.text = text;
    this.compute = compute;
  }

  /** The value of the non-empty stretch from `start` to `end`, whose characters hash to `hash`. */
  get(start: number, end: number, hash: number): number {
    const { slots, text, pool } = this;
    const length = end - start;
    const mask = slots.length - SLOT;
    let slot = spread(hash) & mask;
    for (; slots[slot + 2] !== 0; slot = (slot + SLOT) & mask) {
      if (slots[slot] !== hash || slots[slot + 2] !== length) continue;
      const known = slots[slot + 1];
      let i = 0;
      while (i < length && pool[known + i] === text.charCodeAt(start + i)) i++;
      if (i === length) return slots[slot + 3];
    }
    return this.insert(slot, start, end, hash);
  }

  private insert(slot: number, start: number, end: number, hash: number): number {
    const { slots, text } = this;
    const value = this.compute(text.slice(start, end), start);
    slots[slot] = hash;
    slots[slot + 1] = this.poolSize;
    slots[slot + 2] = end - start;
    this.pool = withRoom(this.pool, this.poolSize + end - start);
    for (let at = start; at < end; at++) this.pool[this.poolSize++] = text.charCodeAt(at);
    slots[slot + 3] = value;
    if (++this.size * 2 * SLOT > slots.length) this.grow();
    return value;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      let slot = spread(old[from]) & mask;
      while (slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
    this.slots = slots;
  }
}

/** One step of the Fowler-Noll-Vo hash. */
export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function spread(hash: number): number {
  return (hash ^ (hash >>> 15)) << 2;
}
