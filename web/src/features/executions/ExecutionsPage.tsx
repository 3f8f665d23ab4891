import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { CirclePlay, Play } from "lucide-react";
import { api, dataOf } from "@/api/client";
import { useProject } from "@/api/me";
import { usePagedRows } from "@/api/paged";
import type { Execution } from "@/api/results";
import { StartDialog } from "@/features/start/StartDialog";
import { formatNumber } from "@/ui/format";
import { PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { VerdictBadge } from "@/ui/Verdict";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import classes from "./executions.module.css";
import { countsOf, standingOf } from "./outcomes";
import { Chip, ExecutionDuration, Shares } from "./parts";
import { executionStates } from "./routes";
import { formatSpending } from "./spending";
import { useOpenExecution } from "./useOpenExecution";

const states = {
  running: { label: "Running", none: "Nothing is running", hint: "An execution is here until its last run ends." },
  pending: { label: "Pending", none: "Nothing is pending", hint: "Choose “Start later” to prepare an execution now." },
  finished: { label: "Finished", none: "Nothing has finished", hint: "An execution is here once its last run ends." },
};

const columns: Column<Execution>[] = [
  { key: "state", header: "Status", width: "96px", cell: (e) => <VerdictBadge verdict={standingOf(e, countsOf(e))} /> },
  {
    key: "name",
    header: "Execution",
    width: "minmax(160px, 1fr)",
    cell: (e) => (
      <Link to="/p/$project/executions/$execution" params={{ project: e.project_id, execution: e.id }} tabIndex={-1}>
        <span className={classes.key}>#{e.number}</span> {e.name}
        {e.retry_of && <span className={classes.key}> · again</span>}
        {!!e.flaky && <span className={classes.key}> · {formatNumber(e.flaky)} flaky</span>}
      </Link>
    ),
  },
  {
    key: "passed",
    header: "Passed",
    width: "170px",
    cell: (e) => (
      <div className={classes.progress}>
        <Shares counts={countsOf(e)} />
        {formatNumber(countsOf(e).passed)} of {formatNumber(e.total - (e.second_tries ?? 0))}
      </div>
    ),
  },
  { key: "environment", header: "Environment", width: "130px", minor: true, cell: (e) => e.environment || "–" },
  { key: "by", header: "Created by", width: "130px", minor: true, cell: (e) => e.created_by },
  { key: "at", header: "Started", width: "90px", cell: (e) => <RelativeTime at={e.started_at} /> },
  {
    key: "duration",
    header: "Duration",
    width: "84px",
    align: "right",
    cell: (e) => <ExecutionDuration execution={e} />,
  },
  { key: "cost", header: "Cost", minor: true, width: "64px", align: "right", cell: (e) => formatSpending(e) || "–" },
];

export function ExecutionsPage() {
  const { project, canEdit } = useProject();
  const { state } = useSearch({ from: "/p/$project/executions" });
  const navigate = useNavigate({ from: "/p/$project/executions" });
  const open = useOpenExecution();
  const [starting, dialog] = useDisclosure();
  const path = "/api/projects/{project}/executions";
  const { query, rows } = usePagedRows(["get", path, project, state], (paging, signal) =>
    dataOf(api.GET(path, { params: { path: { project }, query: { ...paging, state } }, signal })),
  );
  const empty = state ? (
    <EmptyState icon={CirclePlay} title={states[state].none} text={states[state].hint} />
  ) : (
    <EmptyState
      icon={CirclePlay}
      title="Nothing has run yet"
      text="Cases that are run together make an execution. Its results appear here as they come in."
    />
  );
  return (
    <>
      <PageHeader title="Executions" beside={rows.length > 0 && <Text c="dimmed">{formatNumber(rows.length)}</Text>}>
        {canEdit && (
          <Button leftSection={<Play size={15} />} onClick={dialog.open}>
            Run all cases…
          </Button>
        )}
      </PageHeader>
      <div className={classes.filters}>
        {[undefined, ...executionStates].map((choice) => (
          <Chip
            key={choice ?? "all"}
            pressed={choice === state}
            onClick={() => navigate({ search: { state: choice } })}
          >
            {choice ? states[choice].label : "All"}
          </Chip>
        ))}
      </div>
      <Loaded query={query}>
        {({ total }) =>
          total ? <VirtualTable label="Executions" columns={columns} rows={rows} onOpen={open} /> : empty
        }
      </Loaded>
      {starting && <StartDialog selection={{ filter: {} }} onClose={dialog.close} />}
    </>
  );
}
