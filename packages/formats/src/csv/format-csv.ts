// Writes CSV in which no cell can become a spreadsheet formula.

import Papa from "papaparse";

/** What a spreadsheet would evaluate. A signed number is left as it is. */
const FORMULA = /^(?![-+]\d+(?:\.\d+)?(?:e[-+]?\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/i;

/** The rows as comma-separated text. A cell that a spreadsheet would evaluate gets a leading apostrophe. */
export function formatCsv(rows: readonly (readonly (string | number)[])[]): string {
  // Spreadsheets in many countries split on semicolons, which would start a new cell inside an unquoted one.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse([...rows], { newline: "\n", escapeFormulae: FORMULA, quotes })}\n`;
}
