// biome-ignore-all lint/a11y: a grid of divs that holds the focus itself, and points at its active row
import { UnstyledButton } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { useLocation } from "@tanstack/react-router";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";
import classes from "./VirtualTable.module.css";

export interface Column<T> {
  key: string;
  header: ReactNode;
  /** A grid track, such as "90px" or "minmax(200px, 1fr)". */
  width: string;
  cell: (row: T, index: number) => ReactNode;
  align?: "right";
  sortable?: boolean;
  /** It is left out in a narrow window. */
  minor?: boolean;
}

/** An array, or the rows of usePagedRows. */
export interface Rows<T> {
  length: number;
  at: (index: number) => T | undefined;
  show?: (first: number, last: number) => void;
}

export interface Sort {
  key: string;
  descending: boolean;
}

interface Props<T> {
  label: string;
  columns: Column<T>[];
  rows: Rows<T>;
  rowHeight?: number;
  /** Names what is listed. When it changes, the table goes back to its top. */
  shows?: string;
  /** A link to the same address returns to where the table was left, as Back always does. */
  keepsPlace?: boolean;
  /** A click, or Enter. */
  onOpen?: (row: T) => void;
  isSelected?: (row: T) => boolean;
  /** Space or X. With Shift, `range` is set. */
  onToggle?: (row: T, index: number, range: boolean) => void;
  sort?: Sort;
  onSort?: (sort: Sort | undefined) => void;
}

const headHeight = 34;

/** Where each table was left, by its place in the browser's history, so that Back returns to the same row. */
const places = new Map<string, { top: number; cursor: number }>();

/** A table that draws only the rows in view. It fills a flex column, or a box with a height. */
export function VirtualTable<T>({
  label,
  columns: allColumns,
  rows,
  rowHeight = 38,
  shows,
  keepsPlace,
  onOpen,
  isSelected,
  onToggle,
  sort,
  onSort,
}: Props<T>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const roomy = useMediaQuery("(min-width: 1200px)", true, { getInitialValueInEffect: false });
  const columns = useMemo(() => allColumns.filter(({ minor }) => roomy || !minor), [allColumns, roomy]);
  const place = `${useLocation({ select: ({ href, state }) => (keepsPlace ? href : state.__TSR_key) })} ${label}`;
  const [left] = useState(places.get(place));
  const [cursor, setCursor] = useState(left?.cursor ?? 0);
  const active = Math.min(cursor, rows.length - 1);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialOffset: left?.top,
    overscan: 8,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
  });
  const items = list.getVirtualItems();
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];
  const { show } = rows;
  useEffect(() => show?.(first, last), [show, first, last]);

  const shown = useRef(shows);
  useEffect(() => {
    if (shown.current === shows) return;
    shown.current = shows;
    setCursor(0);
    scroller.current?.scrollTo({ top: 0 });
  }, [shows]);

  useEffect(() => void (left && scroller.current?.focus()), [left]);
  const remember = (cursor: number) => places.set(place, { top: scroller.current?.scrollTop ?? 0, cursor });

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    remember(active);
    const moves: Record<string, number> = {
      ArrowDown: 1,
      j: 1,
      ArrowUp: -1,
      k: -1,
      PageDown: 15,
      PageUp: -15,
      End: rows.length,
      Home: -rows.length,
    };
    const move = moves[event.key];
    const row = rows.at(active);
    if (move) {
      const next = Math.max(0, Math.min(rows.length - 1, active + move));
      setCursor(next);
      list.scrollToIndex(next);
    } else if (row && event.key === "Enter") onOpen?.(row);
    else if (row && onToggle && [" ", "x", "X"].includes(event.key)) onToggle(row, active, event.shiftKey);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={scroller}
      className={classes.table}
      style={{ "--columns": columns.map((column) => column.width).join(" ") } as CSSProperties}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rows.length + 1}
      aria-multiselectable={onToggle && true}
      aria-activedescendant={items.some((item) => item.index === active) ? `${id}-${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="row" aria-rowindex={1} className={classes.head}>
        {columns.map((column) => (
          <Heading
            key={column.key}
            column={column}
            sort={sort?.key === column.key ? sort : undefined}
            onSort={onSort}
          />
        ))}
      </div>
      <div role="rowgroup" style={{ height: list.getTotalSize(), position: "relative" }}>
        {items.map(({ index, start }) => {
          const row = rows.at(index);
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={row && isSelected?.(row)}
              className={classes.row}
              data-active={index === active || undefined}
              data-opens={onOpen && true}
              style={{ height: rowHeight, transform: `translateY(${start - headHeight}px)` }}
              onClickCapture={() => remember(index)}
              onClick={({ target, currentTarget }) => {
                setCursor(index);
                // React also brings here the clicks in a menu or dialog that a cell has opened.
                const plain =
                  target instanceof Element &&
                  currentTarget.contains(target) &&
                  !target.closest("a, button, input, label");
                if (row && plain) onOpen?.(row);
              }}
            >
              <Cells columns={columns} row={row} index={index} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function CellsOf<T>({ columns, row, index }: { columns: Column<T>[]; row: T | undefined; index: number }): ReactNode {
  return columns.map((column) => (
    <div key={column.key} role="gridcell" style={{ textAlign: column.align }}>
      {row ? column.cell(row, index) : <div className={classes.awaited} />}
    </div>
  ));
}

// Scrolling then draws only the rows that come into view.
const Cells = memo(CellsOf) as typeof CellsOf;

function Heading<T>({ column, sort, onSort }: { column: Column<T> } & Pick<Props<T>, "sort" | "onSort">) {
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  return (
    <div
      role="columnheader"
      style={{ textAlign: column.align }}
      aria-sort={sort && (sort.descending ? "descending" : "ascending")}
    >
      {column.sortable ? (
        <UnstyledButton
          onClick={() => onSort?.(sort?.descending ? undefined : { key: column.key, descending: !!sort })}
        >
          {column.header}
          {sort && <Arrow size={12} />}
        </UnstyledButton>
      ) : (
        column.header
      )}
    </div>
  );
}
