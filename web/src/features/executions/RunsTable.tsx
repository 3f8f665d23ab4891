import { ActionIcon, VisuallyHidden } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import { X } from "lucide-react";
import { useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import type { Run } from "@/api/results";
import { VideoCell, VideoDialog } from "@/features/live/VideoColumn";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import classes from "./executions.module.css";
import type { CaseRun } from "./outcomes";
import { Labels, RunDuration, RunVerdict } from "./parts";
import { formatSpending } from "./spending";

/** The line below a run's title: why it ended, what it asks, or what it waits for. */
function remarkOn(run: CaseRun): string | undefined {
  if (run.override) return `${run.override_by}: ${run.override_reason}`;
  if (run.state === "paused" && run.need) return `Needs a person: ${run.need}`;
  if (run.otherTry?.second_try) return `${run.reason} Its second try ended as ${run.otherTry.verdict}.`;
  if (run.otherTry && !run.reason) return `The first try failed: ${run.otherTry.reason}`;
  return run.waiting ? `Waiting for ${run.waiting}` : run.reason;
}

function CaseCell({ project, run }: { project: string; run: Run }) {
  const remark = remarkOn(run);
  return (
    <div className={classes.case}>
      <div>
        <Link to="/p/$project/runs/$run" params={{ project, run: run.id }} tabIndex={-1}>
          <span className={classes.key}>{run.case_key}</span> {run.title}
          {run.data_row && <span className={classes.key}> · {run.data_row}</span>}
        </Link>
        <Labels of={run} />
      </div>
      {remark && <small title={remark}>{remark}</small>}
    </div>
  );
}

function Progress({ run }: { run: Run }) {
  return (
    <div className={classes.progress}>
      <div className={classes.shares} aria-hidden>
        <i data-outcome={run.verdict ?? "running"} style={{ flexGrow: run.steps_done }} hidden={!run.steps_done} />
        <i
          data-outcome="unfinished"
          style={{ flexGrow: run.steps - run.steps_done }}
          hidden={run.steps_done >= run.steps}
        />
      </div>
      {run.steps_done}/{run.steps}
    </div>
  );
}

export function RunsTable({ runs }: { runs: Run[] }) {
  const { project, canEdit } = useProject();
  const navigate = useNavigate();
  const [watched, setWatched] = useState<Run>();
  const cancel = $api.useMutation("post", "/api/projects/{project}/runs/{run}/cancel");
  const cancelButton = (run: Run) =>
    run.state !== "finished" &&
    !run.cancelling && (
      <ActionIcon
        size="sm"
        display="flex"
        title="Cancel"
        aria-label={`Cancel ${run.title}`}
        onClick={() => cancel.mutate({ params: { path: { project, run: run.id } } })}
      >
        <X size={15} />
      </ActionIcon>
    );
  const columns: Column<Run>[] = [
    { key: "verdict", header: "Verdict", width: "96px", cell: (run) => <RunVerdict run={run} /> },
    {
      key: "case",
      header: "Case",
      width: "minmax(200px, 1fr)",
      cell: (run) => <CaseCell project={project} run={run} />,
    },
    {
      key: "type",
      header: "Type",
      minor: true,
      width: "84px",
      cell: (run) => (run.type === "manual" ? "Manual" : "Autonomous"),
    },
    { key: "progress", header: "Progress", width: "88px", cell: (run) => <Progress run={run} /> },
    {
      key: "robot",
      header: "Run by",
      minor: true,
      width: "90px",
      cell: (run) => <span title={run.robot}>{run.robot || "–"}</span>,
    },
    { key: "duration", header: "Duration", width: "76px", align: "right", cell: (run) => <RunDuration run={run} /> },
    {
      key: "cost",
      header: "Cost",
      minor: true,
      width: "56px",
      align: "right",
      cell: (run) => formatSpending(run) || "–",
    },
    {
      key: "video",
      header: "Video",
      width: "52px",
      align: "right",
      cell: (run) => <VideoCell run={run} onOpen={() => setWatched(run)} />,
    },
  ];
  // What would be the same in every row leaves its room to the reasons.
  const idle = [!runs.some(({ type }) => type === "manual") && "type", !runs.some(formatSpending) && "cost"];
  if (canEdit)
    columns.push({ key: "cancel", header: <VisuallyHidden>Cancel</VisuallyHidden>, width: "22px", cell: cancelButton });
  const open = (run: Run) => navigate({ to: "/p/$project/runs/$run", params: { project, run: run.id } });
  // A filter may take the run off the list while it is being watched.
  const shown = watched && (runs.find(({ id }) => id === watched.id) ?? watched);
  return (
    <>
      <VirtualTable
        label="Runs"
        columns={columns.filter(({ key }) => !idle.includes(key))}
        rows={runs}
        rowHeight={48}
        keepsPlace
        onOpen={open}
      />
      {shown && <VideoDialog project={project} run={shown} onClose={() => setWatched(undefined)} />}
    </>
  );
}
