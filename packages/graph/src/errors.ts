// A backend that is installed apart has its own copy of these classes, so `instanceof` goes by the error's name.

/** It is proven that no state satisfies the hard features. */
export class InfeasibleError extends Error {
  override readonly name: string = "InfeasibleError";

  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "InfeasibleError";
  }

  constructor(message = "no state satisfies the hard constraints") {
    super(message);
  }
}

/** The problem is past a method's stated limit of size. */
export class TooLargeError extends Error {
  override readonly name: string = "TooLargeError";

  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "TooLargeError";
  }
}
