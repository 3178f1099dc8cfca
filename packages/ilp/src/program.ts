// A 0-1 program under construction. Rows and costs are stated over literals, a column or one minus a column, because
// that is how logic arrives; the constants this leaves over move into the row's bounds and the objective's offset.

/** `2 * column` for the column, `2 * column + 1` for one minus it. */
export type Literal = number;

/** The literal that is always 1. It is column 0, which is fixed, so `ALWAYS ^ 1` is never. */
export const ALWAYS: Literal = 0;

/** Maximise `offset + cost · x` subject to `rowLower <= A x <= rowUpper`, with `A` stored by rows. */
export class Program {
  offset = 0;
  readonly cost: number[] = [0];
  readonly columnLower: number[] = [1];
  readonly columnUpper: number[] = [1];
  readonly rowLower: number[] = [];
  readonly rowUpper: number[] = [];
  readonly rowStart: number[] = [0];
  readonly columns: number[] = [];
  readonly coefficients: number[] = [];

  /** Where each column last stood in `columns`, so that a row which names it twice holds it once. */
  private readonly place: number[] = [-1];
  private constant = 0;

  addColumn(): Literal {
    this.cost.push(0);
    this.columnLower.push(0);
    this.columnUpper.push(1);
    return 2 * (this.place.push(-1) - 1);
  }

  earn(literal: Literal, weight: number): void {
    if (literal & 1) this.offset += weight;
    this.cost[literal >> 1] += literal & 1 ? -weight : weight;
  }

  fix(literal: Literal): void {
    if (literal & 1) this.columnUpper[literal >> 1] = 0;
    else this.columnLower[literal >> 1] = 1;
  }

  /** Adds a term to the row being written. */
  term(literal: Literal, coefficient: number): void {
    const column = literal >> 1;
    const signed = literal & 1 ? -coefficient : coefficient;
    if (literal & 1) this.constant += coefficient;
    if (column === ALWAYS) this.constant += signed;
    else if (this.place[column] >= this.rowStart[this.rowLower.length]) this.coefficients[this.place[column]] += signed;
    else {
      this.place[column] = this.columns.push(column) - 1;
      this.coefficients.push(signed);
    }
  }

  endRow(lower: number, upper: number): void {
    this.rowLower.push(lower - this.constant);
    this.rowUpper.push(upper - this.constant);
    this.rowStart.push(this.columns.length);
    this.constant = 0;
  }

  /** Bounds the number of `literals` that are 1. */
  count(literals: readonly Literal[], lower: number, upper: number): void {
    for (const literal of literals) this.term(literal, 1);
    this.endRow(lower, upper);
  }
}
