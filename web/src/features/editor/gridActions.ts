import type { ClipboardEvent, KeyboardEvent, RefObject } from "react";
import { flushSync } from "react-dom";
import { toastError } from "@/ui/toast";
import { isBlank, type Rows } from "./draft";
import { overflows, overwrite, parseCells } from "./paste";

interface GridSetup {
  root: RefObject<HTMLElement | null>;
  change: (next: (rows: Rows) => Rows) => void;
  /** The number of columns, unless there may be any number. */
  width?: number;
  /** Reorders what is pasted into the first column. */
  arrange?: (pasted: Rows) => Rows;
}

/** What can be done to a grid. Below its last row there is always a blank one, which typing makes real. */
export function gridActions({ root, change, width, arrange }: GridSetup) {
  const cellAt = (row: number, column: number) =>
    root.current?.querySelector<HTMLTextAreaElement>(`textarea[data-cell="${row},${column}"]`);

  function focus(row: number, column: number) {
    const cell = cellAt(row, column);
    cell?.focus();
    cell?.setSelectionRange(cell.value.length, cell.value.length);
  }

  function changeAndFocus(row: number, column: number, next: (rows: Rows) => Rows) {
    flushSync(() => change(next));
    focus(row, column);
  }

  const write = (row: number, column: number, value: string) =>
    change((rows) => overwrite(rows, row, column, [[value]]));
  const insert = (row: number, cells: string[] = []) => changeAndFocus(row, 0, (rows) => rows.toSpliced(row, 0, cells));
  const remove = (row: number, focusOn = row) => changeAndFocus(focusOn, 0, (rows) => rows.toSpliced(row, 1));

  function move(from: number, to: number, column = 0) {
    const isReal = (row: number) => row >= 0 && cellAt(row + 1, 0);
    if (isReal(from) && isReal(to))
      changeAndFocus(to, column, (rows) => rows.toSpliced(from, 1).toSpliced(to, 0, rows[from] ?? []));
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>, row: number, column: number, cells: string[]) {
    const { key, altKey, shiftKey, currentTarget: cell } = event;
    const mod = event.ctrlKey || event.metaKey;
    const step = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0;
    const oneLine = cell.clientHeight < 2 * Number.parseFloat(getComputedStyle(cell).lineHeight);
    const atEdge = oneLine || (step > 0 ? cell.selectionStart === cell.value.length : cell.selectionEnd === 0);
    if (step && !altKey && !shiftKey && !mod && atEdge) focus(row + step, column);
    else if (cell.readOnly) return;
    else if (step && altKey) move(row, row + step, column);
    else if (key === "Enter" && mod) insert(row + 1);
    else if (key === "Enter" && (!shiftKey || width === 1)) focus(row + 1, 0);
    else if (key === "Backspace" && altKey && shiftKey) remove(row);
    else if (key === "Backspace" && !event.repeat && isBlank(cells) && !cell.value) remove(row, Math.max(row - 1, 0));
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>, row: number, column: number) {
    const { clipboardData, currentTarget: cell } = event;
    const text = clipboardData.getData("text/plain");
    const fromSheet = text.includes("\t") || /<table|data-sheets/.test(clipboardData.getData("text/html"));
    // Lines of plain text become rows only in a first cell that is empty.
    const lines = text.trim().includes("\n") && column === 0 && !cell.value;
    if (cell.readOnly || !(fromSheet || lines)) return;
    event.preventDefault();
    const parsed = parseCells(text);
    const cells = column === 0 && arrange ? arrange(parsed) : parsed;
    if (cells.length === 1 && cells[0]?.length === 1) {
      write(row, column, cell.value.slice(0, cell.selectionStart) + cells[0][0] + cell.value.slice(cell.selectionEnd));
    } else if (width && overflows(cells, column, width)) {
      toastError(
        new Error(
          "There are more columns than fit here, so nothing was pasted. Copy fewer, or copy them with their headers.",
        ),
      );
    } else {
      change((rows) =>
        overwrite(rows, row, column, width ? cells.map((values) => values.slice(0, width - column)) : cells),
      );
    }
  }

  return { focus, write, insert, remove, move, onKeyDown, onPaste, changeAndFocus };
}

export type GridActions = ReturnType<typeof gridActions>;
