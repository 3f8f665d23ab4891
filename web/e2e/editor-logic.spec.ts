import { expect, test } from "@playwright/test";
import { align, mergeRows } from "@/features/editor/compare";
import { parseCells } from "@/features/editor/paste";

function seeded(seed: number) {
  const below = (n: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const some = <T>(most: number, make: () => T) => Array.from({ length: below(most + 1) }, make);
  return { some, text: (letters: string) => some(4, () => letters[below(letters.length)]).join("") };
}

test("what a spreadsheet copies is read back as it was", () => {
  const { some, text } = seeded(1);
  const cell = () => text('a "\t\n');
  const quoted = (value: string) => (/["\t\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  for (let round = 0; round < 500; round++) {
    const rows = [[cell()], ...some(3, () => [cell(), ...some(3, cell)])];
    expect(parseCells(rows.map((row) => `${row.map(quoted).join("\t")}\r\n`).join(""))).toEqual(rows);
  }
});

test("a tester's own quotes are kept", () => {
  expect(parseCells('Click "Save"\t"Saved" is shown\n"Paid"\t"open')).toEqual([
    ['Click "Save"', '"Saved" is shown'],
    ['"Paid"', '"open'],
  ]);
});

test("comparing and combining lose no row", () => {
  const { some, text } = seeded(2);
  const rows = () => some(6, () => [text("ab")]);
  for (let round = 0; round < 300; round++) {
    const [base, mine, theirs] = [rows(), rows(), rows()];
    const pairs = align(base, mine);
    expect([pairs.flatMap((pair) => pair.before ?? []), pairs.flatMap((pair) => pair.after ?? [])]).toEqual([
      base.flat(),
      mine.flat(),
    ]);
    expect([mergeRows(base, mine, base), mergeRows(base, base, mine), mergeRows(base, mine, mine)]).toEqual([
      mine,
      mine,
      mine,
    ]);
    const written = [...mine, ...theirs].flat().filter((row) => !base.flat().includes(row));
    expect(mergeRows(base, mine, theirs).flat()).toEqual(expect.arrayContaining(written));
  }
});
