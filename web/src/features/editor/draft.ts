import type { Schemas } from "@/api/client";

export type Rows = string[][];
type Content = Schemas["CaseContent"];

/** A case in the shape in which it is edited. */
export interface Draft {
  id: string;
  title: string;
  description: string;
  folder: string;
  priority: string;
  tags: string[];
  references: string[];
  lock: string;
  manual: boolean;
  data: string;
  guidance: string;
  preconditions: Rows;
  /** Action, expected result and test data. */
  steps: Rows;
  /** The data rows, below a row of names. */
  table: Rows;
  parameters: Rows;
  fields: Rows;
  /** Name and digest. A file that is named but not uploaded has no digest. */
  attachments: Rows;
}

export const same = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);
export const isComponentTag = (tag: string) => tag.toLowerCase() === "component";
export const isBlank = (row: string[] = []) => row.every((cell) => cell.trim() === "");
export const filled = (rows: Rows) => rows.filter((row) => !isBlank(row));
export const widthOf = (rows: Rows) => rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);

export function draftOf({ case: c, lock = "", manual = false, attachments = {} }: Content): Draft {
  const fields = Object.entries(c.fields ?? {});
  const guidance = fields.find(([name]) => name.toLowerCase() === "guidance");
  return {
    id: c.id,
    title: c.title,
    description: c.description ?? "",
    folder: c.folder ?? "",
    priority: c.priority ?? "",
    tags: c.tags ?? [],
    references: c.references ?? [],
    lock,
    manual,
    data: c.data ?? "",
    guidance: guidance?.[1] ?? "",
    preconditions: (c.preconditions ?? []).map((text) => [text]),
    steps: c.steps.map(({ action = "", expected = "", data = "" }) => [action, expected, data]),
    table: c.data_table ? [c.data_table.columns, ...c.data_table.rows] : [],
    parameters: Object.entries(c.parameters ?? {}),
    fields: fields.filter((field) => field !== guidance),
    attachments: (c.attachments ?? []).map((name) => [
      name,
      Object.hasOwn(attachments, name) ? (attachments[name] ?? "") : "",
    ]),
  };
}

const byName = (rows: Rows) => Object.fromEntries(filled(rows).map(([name = "", value = ""]) => [name.trim(), value]));

function tableOf([names = [], ...rest]: Rows): Schemas["TestcaseDataTable"] | undefined {
  const rows = [names, ...filled(rest)];
  const used = Array.from({ length: widthOf(rows) }, (_, i) => i).filter((i) => rows.some((row) => row[i]));
  const [columns = [], ...values] = rows.map((row) => used.map((i) => row[i] ?? ""));
  return used.length > 0 ? { columns, rows: values } : undefined;
}

/** Blank steps and preconditions stay, so that the reading's numbers are the grid's. Saving drops them. */
export function contentOf(draft: Draft): Content {
  const { id, title, description, folder, priority, tags, references, data, lock, manual } = draft;
  return {
    lock,
    manual,
    attachments: byName(draft.attachments.filter(([, digest]) => digest)),
    case: {
      ...{ id, title, description, folder, priority, tags, references, data },
      preconditions: draft.preconditions.map(([text = ""]) => text),
      steps: draft.steps.map(([action = "", expected = "", data = ""]) => ({ action, expected, data })),
      data_table: tableOf(draft.table),
      parameters: byName(draft.parameters),
      fields: byName(draft.guidance ? [...draft.fields, ["Guidance", draft.guidance]] : draft.fields),
      attachments: draft.attachments.map(([name = ""]) => name),
    },
  };
}

/** The draft without its blank rows and columns. */
export function tidied(draft: Draft): Draft {
  const tidy = draftOf(contentOf({ ...draft, steps: filled(draft.steps), preconditions: filled(draft.preconditions) }));
  return { ...tidy, parameters: filled(draft.parameters), fields: filled(draft.fields) };
}

/** What saving would silently drop. */
export function lossOf(draft: Draft): string | undefined {
  for (const [rows, what] of [
    [draft.parameters, "parameter"],
    [draft.fields, "extra field"],
  ] as const) {
    const names = filled(rows).map(([name = ""]) => name.trim());
    if (names.includes("")) return `Give each ${what} a name.`;
    const twice = names.find((name, i) => names.indexOf(name) < i);
    if (twice) return `There is more than one ${what} named "${twice}". Rename or remove one.`;
  }
  return tableOf(draft.table)?.rows.length === 0
    ? "The data rows have names but no values. Add a row, or clear the names."
    : undefined;
}
