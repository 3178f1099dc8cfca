// A hash table from stretches of one text to integers. A name met before is found by comparing characters in place,
// so reading it again allocates nothing.

import { withRoom } from "../database/tuple-set.js";

/**
 * A slot holds the hash, place in the pool, length and value of a name. Length 0 marks a free slot. A short ASCII name
 * is packed into the second and, negated, the third, which saves a cache miss: among millions, that is most of the cost.
 */
const SLOT = 4;
const SHORT = 8;
const ASCII = 128;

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
    let head = 0;
    let tail = length - 1;
    let codes = length > SHORT ? ASCII : 0;
    if (codes === 0) {
      for (let i = 0; i < length; i++) {
        const code = text.charCodeAt(start + i);
        codes |= code;
        if (i < 4) head |= code << (7 * i);
        else tail |= code << (7 * i - 25);
      }
    }
    const tag = codes < ASCII ? ~tail : length;
    const mask = slots.length - SLOT;
    let slot = spread(hash) & mask;
    for (; slots[slot + 2] !== 0; slot = (slot + SLOT) & mask) {
      if (slots[slot] !== hash || slots[slot + 2] !== tag) continue;
      const known = slots[slot + 1];
      let i = tag < 0 && known === head ? length : 0;
      if (tag > 0) while (i < length && pool[known + i] === text.charCodeAt(start + i)) i++;
      if (i === length) return slots[slot + 3];
    }
    const value = this.compute(text.slice(start, end), start);
    slots[slot] = hash;
    slots[slot + 1] = tag < 0 ? head : this.store(start, end);
    slots[slot + 2] = tag;
    slots[slot + 3] = value;
    if (++this.size * 2 * SLOT > slots.length) this.grow();
    return value;
  }

  /** Copies a stretch into the pool, and returns its place. */
  private store(start: number, end: number): number {
    const place = this.poolSize;
    this.pool = withRoom(this.pool, place + end - start);
    for (let at = start; at < end; at++) this.pool[this.poolSize++] = this.text.charCodeAt(at);
    return place;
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
