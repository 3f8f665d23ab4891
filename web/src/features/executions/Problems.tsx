import { Anchor } from "@mantine/core";
import { useMemo, useState } from "react";
import type { Run } from "@/api/results";
import { count } from "@/ui/format";
import { VerdictIcon } from "@/ui/Verdict";
import classes from "./executions.module.css";
import { outcomeOf, problemsOf } from "./outcomes";

const atFirst = 3;
const atMost = 100;

interface Props {
  runs: Run[];
  /** The cause that the table is narrowed to. */
  chosen: string | undefined;
  onChoose: (run: Run | undefined) => void;
}

/** The causes of failure. It shows only where some runs share one, since the table gives each run's own. */
export function Problems({ runs, chosen, onChoose }: Props) {
  const problems = useMemo(() => problemsOf(runs), [runs]);
  const [all, setAll] = useState(false);
  if (!problems.some((problem) => problem.runs > 1)) return null;
  const stopped = problems.reduce((sum, problem) => sum + problem.runs, 0);
  const listed = problems.filter(({ cause }, place) => place < (all ? atMost : atFirst) || cause === chosen);
  return (
    <section className={classes.problems} aria-label="Problems">
      <header>
        <h2>
          {count(problems.length, "problem")} stopped {count(stopped, "run")}
        </h2>
        {problems.length > atFirst && (
          <Anchor component="button" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? "Show fewer" : "Show more"}
          </Anchor>
        )}
      </header>
      <div>
        {listed.map(({ cause, first, runs }) => (
          <button
            key={cause}
            type="button"
            title={cause}
            aria-pressed={cause === chosen}
            onClick={() => onChoose(cause === chosen ? undefined : first)}
          >
            <VerdictIcon verdict={outcomeOf(first)} size={15} />
            <b>{count(runs, "run")}</b>
            <span>{cause}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
