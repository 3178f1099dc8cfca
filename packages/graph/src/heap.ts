/** A binary heap of numbers by key. */
export class MinHeap {
  private readonly items: number[] = [];
  private readonly keys: number[] = [];

  get leastKey(): number {
    return this.keys[0];
  }

  push(item: number, key: number): void {
    const { items, keys } = this;
    let at = items.length;
    for (; at > 0 && keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
      keys[at] = keys[(at - 1) >> 1];
    }
    items[at] = item;
    keys[at] = key;
  }

  /** Removes the item of least key. The heap must not be empty. */
  pop(): number {
    const { items, keys } = this;
    const least = items[0];
    const item = items.pop() as number;
    const key = keys.pop() as number;
    if (items.length === 0) return least;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      items[at] = items[child];
      keys[at] = keys[child];
      at = child;
    }
    items[at] = item;
    keys[at] = key;
    return least;
  }
}
