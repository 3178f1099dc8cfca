/** It is proven that no state satisfies the hard features. */
export class InfeasibleError extends Error {
  override readonly name: string = "InfeasibleError";

  constructor(message = "no state satisfies the hard constraints") {
    super(message);
  }
}

/** The problem is past a method's stated limit of size. */
export class TooLargeError extends Error {
  override readonly name: string = "TooLargeError";
}
