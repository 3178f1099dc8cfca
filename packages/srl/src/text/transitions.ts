// The arc-hybrid transition system (Kuhlmann, Gómez-Rodríguez and Satta) and its dynamic oracle (Goldberg and Nivre).
// Any sequence of allowed moves builds one projective tree.

/** `Left` hangs the top of the stack under the next word, and `Right` under the word below it. */
export const moves = ["Shift", "Left", "Right"] as const;
/** One step of a parse. */
export type Move = (typeof moves)[number];

/** A parse in progress over the words 1 to `size`. */
export class ParseState {
  readonly stack: number[] = [];
  next = 1;
  /** 0 until the word is attached, and for the root. */
  readonly head: Int32Array;
  /** Each word's children on either side, from the nearest outward. */
  readonly left: number[][];
  readonly right: number[][];

  constructor(readonly size: number) {
    this.head = new Int32Array(size + 1);
    this.left = Array.from({ length: size + 1 }, () => []);
    this.right = Array.from({ length: size + 1 }, () => []);
  }

  /** None once the tree is complete. */
  allowed(): Move[] {
    const more = this.next <= this.size;
    const { length } = this.stack;
    return moves.filter((move) => (move === "Right" ? length > 1 : more && (move === "Shift" || length > 0)));
  }

  apply(move: Move): void {
    if (move === "Shift") {
      this.stack.push(this.next++);
      return;
    }
    const child = this.stack.pop() as number;
    const parent = move === "Left" ? this.next : (this.stack.at(-1) as number);
    this.head[child] = parent;
    (move === "Left" ? this.left : this.right)[parent].push(child);
  }

  /** How many arcs of the tree `gold` the move puts out of reach. */
  cost(move: Move, gold: ArrayLike<number>): number {
    const { stack, next, size } = this;
    const top = stack.at(-1) ?? 0;
    if (move === "Shift") {
      const lostHead = stack.length > 0 && gold[next] !== top && (gold[next] === 0 || stack.includes(gold[next]));
      // The root must end at the bottom of the stack, so it can be shifted only onto an empty one.
      return stack.filter((word) => gold[word] === next).length + (lostHead ? 1 : 0);
    }
    let lost = 0;
    for (let word = next; word <= size; word++) if (gold[word] === top) lost++;
    const below = stack.at(-2) ?? 0;
    const reachable = gold[top] >= next || gold[top] === below;
    return lost + (reachable && gold[top] !== (move === "Left" ? next : below) ? 1 : 0);
  }

  /** The allowed moves that cost least, arcs before `Shift`. */
  best(gold: ArrayLike<number>): Move[] {
    const allowed = this.allowed().reverse();
    const costs = allowed.map((move) => this.cost(move, gold));
    return allowed.filter((_, i) => costs[i] === Math.min(...costs));
  }
}
