// Errors cross from a worker as a name and a message, so they are told apart by name.

/** The errors by which the engine refuses a request and stays sound. */
export const REFUSALS = ["InputError", "OptionError", "InfeasibleError", "TooLargeError", "WrongFile"];

/** An error with a name that `Fault` has a heading for. */
export function named(name: "Crash" | "Cancelled" | "WrongFile" | "WrongLink" | "Unloaded", message = ""): Error {
  return Object.assign(new Error(message), { name });
}
