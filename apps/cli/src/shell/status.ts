/** Exit statuses. */
export const Status = {
  done: 0,
  /** Also a contradiction, or a problem too large. */
  badInput: 1,
  badUsage: 2,
  /** The budget ended before the stated accuracy or convergence. What there is has been written. */
  unfinished: 3,
  interrupted: 130,
} as const;
