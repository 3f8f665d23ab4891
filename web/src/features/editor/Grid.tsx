// biome-ignore-all lint/suspicious/noArrayIndexKey: as in a spreadsheet, the cells stay and their values move
import { Button } from "@mantine/core";
import {
  type ComponentType,
  type CSSProperties,
  type DragEvent,
  memo,
  type ReactNode,
  useMemo,
  useRef,
  useState,
} from "react";
import { count } from "@/ui/format";
import { Cell } from "./Cell";
import { isBlank, type Rows, widthOf } from "./draft";
import classes from "./grid.module.css";
import { type GridActions, gridActions } from "./gridActions";
import { draggedRow, RowHandle } from "./RowHandle";
import type { Change } from "./useDraft";

interface GridColumn {
  label: string;
  width: string;
  /** Shown in the first row while it is empty. */
  example?: string;
}

/** What is said of a row, and done with it, under its cells. */
export interface NoteProps<Note> {
  note: Note | undefined;
  cells: string[];
  write?: (column: number, value: string) => void;
}

export interface GridKind<Note = never> {
  field: "preconditions" | "steps" | "table" | "parameters" | "fields";
  /** What a row is called, such as "Step". */
  noun: string;
  /** With none, the first row names the columns, and there may be any number. */
  columns?: GridColumn[];
  completes?: boolean;
  arrange?: (pasted: Rows) => Rows;
  Note?: ComponentType<NoteProps<Note>>;
}

interface Props<Note> {
  kind: GridKind<Note>;
  rows: Rows;
  notes?: (Note | undefined)[];
  change: Change;
  readOnly: boolean;
  footer?: (actions: GridActions) => ReactNode;
}

const rowsAtOnce = 200;
const blank: string[] = [];

export function Grid<Note>({ kind, rows, notes, change, readOnly, footer }: Props<Note>) {
  const root = useRef<HTMLDivElement>(null);
  const [limit, setLimit] = useState(rowsAtOnce);
  const actions = useMemo(
    () =>
      gridActions({
        root,
        change: (next) => change(kind.field, next),
        width: kind.columns?.length,
        arrange: kind.arrange,
      }),
    [kind, change],
  );
  const width = kind.columns?.length ?? Math.max(widthOf(rows) + (readOnly ? 0 : 1), 2);
  const tracks =
    kind.columns?.map((column) => `minmax(0, ${column.width})`).join(" ") ?? `repeat(${width}, minmax(140px, 1fr))`;
  const shown = (readOnly ? rows : [...rows, blank]).slice(0, limit);
  return (
    <>
      <div
        ref={root}
        className={classes.grid}
        style={{ "--columns": tracks } as CSSProperties}
        data-named={!kind.columns || undefined}
      >
        {kind.columns && width > 1 && (
          <div className={classes.head} aria-hidden>
            <span />
            {kind.columns.map(({ label }) => (
              <span key={label}>{label}</span>
            ))}
          </div>
        )}
        {shown.map((cells, index) => (
          <Row key={index} {...{ kind, index, cells, width, actions, readOnly }} note={notes?.[index]} />
        ))}
      </div>
      {rows.length >= limit && (
        <Button variant="subtle" color="gray" size="xs" mt={6} onClick={() => setLimit(limit + rowsAtOnce)}>
          Show more of the {count(rows.length, "row")}
        </Button>
      )}
      {!readOnly && footer?.(actions)}
    </>
  );
}

interface RowProps<Note> {
  kind: GridKind<Note>;
  index: number;
  cells: string[];
  note: Note | undefined;
  width: number;
  actions: GridActions;
  readOnly: boolean;
}

function RowOf<Note>({ kind, index, cells, note, width, actions, readOnly }: RowProps<Note>) {
  const [over, setOver] = useState(false);
  const number = kind.columns ? index + 1 : index;
  const name = number === 0 ? "Names" : `${kind.noun} ${number}`;
  const movable = !readOnly && cells !== blank && number > 0;
  const type = draggedRow(kind.field);
  const takes = (event: DragEvent) => movable && event.dataTransfer.types.includes(type);

  function hint(column: number) {
    if (readOnly) return undefined;
    if (number === 0) return "Add a name";
    if (index === 0 && isBlank(cells)) return kind.columns?.[column]?.example;
    return cells === blank && column === 0 ? `Add a ${kind.noun.toLowerCase()}` : undefined;
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be a grid everywhere
    <div
      role="group"
      aria-label={name}
      className={classes.row}
      data-over={over || undefined}
      onDragOver={(event) => {
        if (!takes(event)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        if (!takes(event)) return;
        event.preventDefault();
        setOver(false);
        actions.move(Number(event.dataTransfer.getData(type)), index);
      }}
    >
      {movable ? (
        <RowHandle {...{ name, number, index, cells, type, actions }} />
      ) : (
        <span className={classes.number}>{cells !== blank && (number || "")}</span>
      )}
      {Array.from({ length: width }, (_, column) => (
        <Cell
          key={column}
          data-cell={`${index},${column}`}
          aria-label={width > 1 ? `${name}: ${kind.columns?.[column]?.label ?? `column ${column + 1}`}` : name}
          placeholder={hint(column)}
          value={cells[column] ?? ""}
          readOnly={readOnly}
          completes={kind.completes}
          onChange={(value) => actions.write(index, column, value)}
          onKeyDown={(event) => actions.onKeyDown(event, index, column, cells)}
          onPaste={(event) => actions.onPaste(event, index, column)}
        />
      ))}
      {kind.Note && (
        <kind.Note
          note={note}
          cells={cells}
          write={readOnly ? undefined : (column, value) => actions.write(index, column, value)}
        />
      )}
    </div>
  );
}

const Row = memo(RowOf) as typeof RowOf;
