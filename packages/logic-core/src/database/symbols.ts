// Constants as integers. A name gets the next id; a plainly written integer is its own id, shifted, so that
// arithmetic and ranges never touch the table. Ids are non-negative but not dense.

import { numberOf } from "../logic/built-ins.js";

const FIRST_INTEGER = 2 ** 29;
const INTEGER_LIMIT = 2 ** 28;
const ZERO = FIRST_INTEGER + INTEGER_LIMIT;
const PLAIN_INTEGER = /^(?:0|-?[1-9]\d{0,8})$/;

/** The id of `name` if it spells a small integer, else -1. */
function integerId(name: string): number {
  if (name.charCodeAt(0) > 57 || !PLAIN_INTEGER.test(name)) return -1;
  const value = Number(name);
  return Math.abs(value) < INTEGER_LIMIT ? ZERO + value : -1;
}

function isOddNumber(name: string): boolean {
  return !/^-?[1-9]\d*$/.test(name) && !Number.isNaN(numberOf(name));
}

/** A small index for a name's id or for that of a natural number below a million, to address an array with. Else -1. */
export function denseIndex(id: number): number {
  if (id < FIRST_INTEGER) return id < 0 ? -1 : 2 * id;
  return id >= ZERO && id < ZERO + 2 ** 20 ? 2 * (id - ZERO) + 1 : -1;
}

/** A table of constants, which any number of databases may share. It only grows. */
export class Symbols {
  /** Whether every number here is an integer with one spelling, which `007`, `+7` or `0.5` would end. */
  plainIntegers = true;
  private readonly ids = new Map<string, number>();
  private readonly list: string[] = [];

  /** `new Symbols(other.names)` gives every constant the id that it has in `other`. */
  constructor(names: Iterable<string> = []) {
    for (const name of names) this.intern(name);
  }

  /** The interned names by id. Small integers are not among them. */
  get names(): readonly string[] {
    return this.list;
  }

  /** The id of a constant, which is added if it is new. */
  intern(name: string): number {
    let id = this.find(name);
    if (id < 0) {
      id = this.list.push(name) - 1;
      this.ids.set(name, id);
      if (name.charCodeAt(0) <= 57 && isOddNumber(name)) this.plainIntegers = false;
    }
    return id;
  }

  /** The id of a constant, or -1 if it was never interned. */
  find(name: string): number {
    return this.ids.get(name) ?? integerId(name);
  }

  name(id: number): string {
    return id >= FIRST_INTEGER ? String(id - ZERO) : this.list[id];
  }

  /** The id of the constant that spells an integer. */
  ofInteger(value: number): number {
    return Math.abs(value) < INTEGER_LIMIT ? (ZERO + value) | 0 : this.intern(String(value));
  }

  /** The integer that a constant spells, or NaN. */
  integer(id: number): number {
    if (id >= FIRST_INTEGER) return id - ZERO;
    const name = this.list[id];
    return name !== undefined && /^[-+]?\d+$/.test(name) ? Number(name) : Number.NaN;
  }
}
