// biome-ignore-all lint/suspicious/noArrayIndexKey: columns have only their places
import { TriangleAlert } from "lucide-react";
import { createContext, use } from "react";
import type { Schemas } from "@/api/client";
import { Assertions } from "./Assertions";
import { Clauses } from "./Clauses";
import { isBlank } from "./draft";
import type { NoteProps } from "./Grid";
import classes from "./grid.module.css";
import { credentialsIn, noSuchCredential } from "./placeholders";

type Reading = Schemas["ReadinessStep"];

/** The names of the credentials that exist, where that is known. */
export const KnownCredentials = createContext<string[] | undefined>(undefined);

/** One reading for each row. A step that calls a component has several, which are joined. */
export function readingsByRow(steps: Reading[] = []): Reading[] {
  const rows: Reading[] = [];
  for (const step of steps) {
    const earlier = rows[step.number - 1];
    rows[step.number - 1] = earlier
      ? {
          ...step,
          actions: [...(earlier.actions ?? []), ...(step.actions ?? [])],
          checks: [...(earlier.checks ?? []), ...(step.checks ?? [])],
          findings: [...(earlier.findings ?? []), ...(step.findings ?? [])],
        }
      : step;
  }
  return rows;
}

export const wordsOf = ({ message, fix }: Schemas["ReadinessFinding"]) => (fix ? `${message} ${fix}.` : message);

/** How a step or a precondition will be read, and what is wrong with it. */
export function StepNote({ note, cells, write }: NoteProps<Reading>) {
  const known = use(KnownCredentials);
  if (isBlank(cells)) return null;
  const unknown = credentialsIn(cells).filter((name) => known && !known.includes(name));
  const problems = new Set([...unknown.map(noSuchCredential), ...(note?.findings ?? []).map(wordsOf)]);
  return (
    <>
      {[note?.actions, note?.checks].map((clauses = [], column) => (
        <div key={column} className={classes.reading} style={{ gridColumn: column + 2 }} hidden={clauses.length === 0}>
          <Clauses clauses={clauses} checks={column === 1} />
          {write && <Assertions text={cells[column] ?? ""} onChange={(text) => write(column, text)} />}
        </div>
      ))}
      {[...problems].map((problem) => (
        <div key={problem} className={classes.reading} style={{ gridColumn: "2 / -1" }}>
          <p data-tone="blocked">
            <TriangleAlert size={12} />
            <span>{problem}</span>
          </p>
        </div>
      ))}
    </>
  );
}
