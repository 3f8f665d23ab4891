import { type Draft, type Rows, same, tidied } from "./draft";

/** An item before and after. One that was added has no `before`, and one that was removed no `after`. */
interface Pair<T> {
  before?: T;
  after?: T;
}

/** Lists longer than this, multiplied, are compared place by place. */
const mostComparisons = 4_000_000;

/** Pairs the items that stayed, and between them, in order, those that were rewritten. */
export function align<T>(before: T[], after: T[]): Pair<T>[] {
  const [a, b] = [before.map((item) => JSON.stringify(item)), after.map((item) => JSON.stringify(item))];
  const pairs: Pair<T>[] = [];
  let [doneA, doneB] = [0, 0];
  const pairUpTo = (endA: number, endB: number) => {
    while (doneA < endA || doneB < endB) {
      pairs.push({
        before: doneA < endA ? before[doneA++] : undefined,
        after: doneB < endB ? after[doneB++] : undefined,
      });
    }
  };
  for (const [i, j] of a.length * b.length > mostComparisons ? [] : longestCommon(a, b)) {
    pairUpTo(i, j);
    pairUpTo(i + 1, j + 1);
  }
  pairUpTo(a.length, b.length);
  return pairs;
}

function longestCommon(a: string[], b: string[]): [number, number][] {
  const width = b.length + 1;
  const lengths = new Uint16Array((a.length + 1) * width);
  const from = (i: number, j: number) => lengths[i * width + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      lengths[i * width + j] = a[i] === b[j] ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  const common: [number, number][] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) common.push([i++, j++]);
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
  return common;
}

/** What became of each row of the base, and what was put before it. The last place is the end. */
function editsOf(base: Rows, edited: Rows) {
  const places = Array.from({ length: base.length + 1 }, (): { added: Rows; row?: string[] } => ({ added: [] }));
  let at = 0;
  for (const { before, after } of align(base, edited)) {
    const place = places[before ? at++ : at];
    if (place && before) place.row = after;
    else if (after) place?.added.push(after);
  }
  return places;
}

/** Takes the changes of both sides. Where both rewrote one row, it keeps both rows. */
export function mergeRows(base: Rows, mine: Rows, theirs: Rows): Rows {
  const others = editsOf(base, theirs);
  return editsOf(base, mine).flatMap((my, i) => {
    const their = others[i] ?? my;
    const rows = same(my.row, base[i])
      ? [their.row]
      : same(their.row, base[i]) || same(their.row, my.row)
        ? [my.row]
        : [their.row, my.row];
    const added = [...their.added, ...my.added.filter((row) => !their.added.some((other) => same(other, row)))];
    return [...added, ...rows.filter((row) => row !== undefined)];
  });
}

/** Takes the changes of both sides. Where both changed one detail, such as the title, mine wins. */
export function merge(base: Draft, edited: Draft, theirs: Draft): Draft {
  const mine = tidied(edited);
  const myChanges = Object.entries(mine).filter(([key, value]) => !same(value, base[key as keyof Draft]));
  const merged: Draft = { ...theirs, ...Object.fromEntries(myChanges) };
  for (const key of ["preconditions", "steps", "parameters", "fields", "attachments"] as const) {
    merged[key] = mergeRows(base[key], mine[key], theirs[key]);
  }
  if (same(mine.table[0], theirs.table[0])) merged.table = mergeRows(base.table, mine.table, theirs.table);
  for (const key of ["tags", "references"] as const) {
    const kept = (name: string) =>
      !base[key].includes(name) || (mine[key].includes(name) && theirs[key].includes(name));
    merged[key] = [...new Set([...theirs[key], ...mine[key]])].filter(kept);
  }
  return merged;
}
