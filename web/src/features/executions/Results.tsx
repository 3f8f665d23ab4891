import { Button, TextInput } from "@mantine/core";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Search, SearchX } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import type { Run } from "@/api/results";
import { formatNumber } from "@/ui/format";
import { EmptyState } from "@/ui/states";
import { VerdictIcon } from "@/ui/Verdict";
import { Attention } from "./Attention";
import classes from "./executions.module.css";
import { type Counts, causeOf, isProblem, outcomeOf } from "./outcomes";
import { Problems } from "./Problems";
import { Chip, labelOf } from "./parts";
import { RunsTable } from "./RunsTable";
import { lastFilters, outcomes, type RunFilter } from "./routes";

const from = "/p/$project/executions/$execution";

/** An execution's runs, with their filters and their problems. */
export function Results({ runs, counts }: { runs: Run[]; counts: Counts }) {
  const { verdict, like, search } = useSearch({ from });
  const { execution } = useParams({ from });
  useEffect(() => void lastFilters.set(execution, { verdict, like, search }), [execution, verdict, like, search]);
  const navigate = useNavigate({ from });
  const filter = (change: RunFilter) => navigate({ search: (now) => ({ ...now, ...change }), replace: true });
  // The address lags behind the keys, which would move the caret.
  const [typed, setTyped] = useState(search ?? "");
  const sample = like ? runs.find(({ id }) => id === like) : undefined;
  const cause = sample && causeOf(sample);
  const shown = useMemo(() => {
    const words = search?.toLowerCase().split(/\s+/) ?? [];
    const mentions = (run: Run, word: string) =>
      `${run.case_key} ${run.title} ${run.data_row ?? ""} ${run.reason ?? ""}`.toLowerCase().includes(word);
    return runs.filter(
      (run) =>
        (!verdict || outcomeOf(run) === verdict) &&
        (cause === undefined || (isProblem(run) && causeOf(run) === cause)) &&
        words.every((word) => mentions(run, word)),
    );
  }, [runs, verdict, cause, search]);
  return (
    <>
      <Attention runs={runs} />
      <Problems runs={runs} chosen={cause} onChoose={(run) => filter({ like: run?.id, verdict: undefined })} />
      <div className={classes.filters}>
        <Chip pressed={!verdict && !sample} onClick={() => filter({ verdict: undefined, like: undefined })}>
          All <b>{formatNumber(runs.length)}</b>
        </Chip>
        {outcomes
          .filter((outcome) => counts[outcome] > 0 || outcome === verdict)
          .map((outcome) => (
            <Chip
              key={outcome}
              pressed={outcome === verdict}
              onClick={() => filter({ verdict: outcome, like: undefined })}
            >
              <span aria-hidden>
                <VerdictIcon verdict={outcome} size={14} />
              </span>
              {labelOf(outcome)} <b>{formatNumber(counts[outcome])}</b>
            </Chip>
          ))}
        <TextInput
          size="xs"
          ml="auto"
          w={200}
          aria-label="Search the runs"
          placeholder="Search"
          leftSection={<Search size={14} />}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            void filter({ search: target.value || undefined });
          }}
        />
      </div>
      {shown.length > 0 ? (
        <RunsTable runs={shown} />
      ) : (
        <EmptyState icon={SearchX} title="No run matches" text="The execution has other runs.">
          <Button
            variant="default"
            onClick={() => {
              setTyped("");
              void navigate({ search: {} });
            }}
          >
            Show all runs
          </Button>
        </EmptyState>
      )}
    </>
  );
}
