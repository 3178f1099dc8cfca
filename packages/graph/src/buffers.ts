type Growable = Int32Array | Uint8Array | Float64Array;

/** `array` if it holds `length` items, or else a copy with room to spare, so that growth is amortised. */
export function withRoom<T extends Growable>(array: T, length: number): T {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  grown.set(array);
  return grown;
}
