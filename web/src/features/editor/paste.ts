import { isBlank, type Rows } from "./draft";

const quotedCell = /"((?:[^"]|"")*)"(?=[\t\n]|$)/y;
const plainCell = /[^\t\n]*/y;

function cellAt(text: string, at: number): [value: string, end: number] {
  quotedCell.lastIndex = plainCell.lastIndex = at;
  const inner = quotedCell.exec(text)?.[1];
  // Spreadsheets quote a cell only when they must. Other quotes are the tester's, and change what a step means.
  if (inner && /[\t\n"]/.test(inner)) return [inner.replaceAll('""', '"'), quotedCell.lastIndex];
  const value = plainCell.exec(text)?.[0] ?? "";
  return [value, at + value.length];
}

/** Reads cells as a spreadsheet copies them. */
export function parseCells(copied: string): Rows {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const rows: Rows = [];
  for (let at = 0; at <= text.length; ) {
    if (text[at - 1] !== "\t") rows.push([]);
    const [value, end] = cellAt(text, at);
    rows.at(-1)?.push(value);
    at = end + 1;
  }
  return rows;
}

const stepHeaders = [
  /^((test )?steps?( (description|action|details))?|actions?)$/i,
  /^expected( (results?|outcomes?))?$/i,
  /^(test |input )?data$/i,
];

/** Puts pasted columns in the order of the steps' grid, by their headers, and drops a column of step numbers. */
export function arrangeSteps(pasted: Rows): Rows {
  const [first = [], ...rest] = pasted;
  const numbers = (rows: Rows, column: number) => rows.every((row) => /^\d+\.?$/.test(row[column]?.trim() ?? ""));
  const columns = stepHeaders.map((header, role) =>
    first.findIndex((cell, i) => header.test(cell.trim()) && (role > 0 || !numbers(rest, i))),
  );
  if (columns.filter((column) => column >= 0).length >= 2)
    return rest.map((row) => columns.map((column) => row[column] ?? ""));
  return first.length > 1 && numbers(pasted, 0) ? pasted.map((row) => row.slice(1)) : pasted;
}

/** Writes cells over the rows from a place on, and adds rows as needed. */
export function overwrite(rows: Rows, top: number, left: number, cells: Rows): Rows {
  const next = [...rows];
  cells.forEach((values, i) => {
    const row = next[top + i] ?? [];
    next[top + i] = Array.from(
      { length: Math.max(row.length, left + values.length) },
      (_, column) => values[column - left] ?? row[column] ?? "",
    );
  });
  return Array.from(next, (row = []) => row);
}

/** Whether any of the cells would fall outside a grid of this width. */
export const overflows = (cells: Rows, left: number, width: number) =>
  cells.some((row) => !isBlank(row.slice(width - left)));
