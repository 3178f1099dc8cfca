/** A set of small integers with constant-time insertion, removal and choice of a member by position. */
export class IndexSet {
  /** The members are the first `size` entries, in no particular order. */
  readonly items: Int32Array;
  size = 0;
  /** One more than each member's place in `items`; 0 for the rest. */
  private readonly place: Int32Array;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity);
    this.place = new Int32Array(capacity);
  }

  has(item: number): boolean {
    return this.place[item] !== 0;
  }

  add(item: number): void {
    if (this.place[item] !== 0) return;
    this.items[this.size++] = item;
    this.place[item] = this.size;
  }

  delete(item: number): void {
    const place = this.place[item];
    if (place === 0) return;
    const last = this.items[--this.size];
    this.items[place - 1] = last;
    this.place[last] = place;
    this.place[item] = 0;
  }

  clear(): void {
    while (this.size > 0) this.place[this.items[--this.size]] = 0;
  }
}
