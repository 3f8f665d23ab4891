import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, Navigate, useParams } from "@tanstack/react-router";
import { executionQuery, type Trace, traceQuery } from "@/api/results";
import { Facts, FilesRemoved, Labels, nameOf, RunDuration, RunVerdict } from "@/features/executions/parts";
import { lastFilters } from "@/features/executions/routes";
import { formatSpending } from "@/features/executions/spending";
import { ManualSheet } from "@/features/manual/ManualSheet";
import { TextLink } from "@/ui/links";
import { PageHeader } from "@/ui/Page";
import { Loaded, Notice } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { OtherTry } from "./OtherTry";
import { RunActions } from "./RunActions";
import classes from "./run.module.css";
import { decidingStep, stepsOf } from "./steps";
import { TraceView } from "./TraceView";

export function RunPage() {
  const { project, run } = useParams({ from: "/p/$project/runs/$run" });
  return (
    <Loaded query={useQuery(traceQuery(project, run))}>
      {(trace) =>
        trace.run.task_id ? (
          <Navigate to="/p/$project/tasks/$task" params={{ project, task: trace.run.task_id }} replace />
        ) : (
          <RunScreen project={project} trace={trace} />
        )
      }
    </Loaded>
  );
}

function RunScreen({ project, trace }: { project: string; trace: Trace }) {
  const { run } = trace;
  const execution = useQuery(executionQuery(project, run.execution_id)).data;
  const steps = stepsOf(project, trace);
  return (
    <>
      <PageHeader
        title={run.title}
        parent={
          <Link
            to="/p/$project/executions/$execution"
            params={{ project, execution: run.execution_id }}
            search={lastFilters.get(run.execution_id)}
            title={execution && nameOf(execution)}
          >
            Execution{execution && ` #${execution.number}`}
          </Link>
        }
        beside={<RunVerdict run={run} />}
      >
        <RunActions trace={trace} execution={execution} />
      </PageHeader>
      <div className={classes.summary}>
        <Group gap="4px 6px">
          <Facts
            facts={{
              Case: run.case_id ? (
                <TextLink to="/p/$project/cases/$case" params={{ project, case: run.case_id }}>
                  {run.case_key}, version {run.case_version}
                </TextLink>
              ) : (
                run.case_key
              ),
              "Data row": run.data_row,
              Started: run.started_at && <RelativeTime at={run.started_at} />,
              Duration: run.started_at && <RunDuration run={run} />,
              Environment: execution?.environment,
              [run.type === "manual" ? "Tester" : "Robot"]: run.robot,
              Cost: formatSpending(run),
              Repeats: run.retry_of && !run.second_try && (
                <TextLink to="/p/$project/runs/$run" params={{ project, run: run.retry_of }}>
                  an earlier run
                </TextLink>
              ),
            }}
          />
          <Labels of={run} />
        </Group>
        {execution?.retry_failures && <OtherTry project={project} run={run} />}
        {execution?.files_removed && <FilesRemoved />}
        {run.override && (
          <Notice>
            {run.override_by} changed the verdict from {run.verdict} to {run.override}: {run.override_reason}
          </Notice>
        )}
        {run.waiting && (run.type !== "manual" || run.state === "pending") && (
          <Notice tone="neutral">Waiting for {run.waiting}.</Notice>
        )}
        {run.reason && !decidingStep(steps, run.verdict) && (
          <Notice tone={run.verdict === "cancelled" ? "neutral" : "blocked"}>{run.reason}</Notice>
        )}
      </div>
      {run.type === "manual" ? (
        <ManualSheet trace={trace} />
      ) : (
        <TraceView project={project} trace={trace} steps={steps} />
      )}
    </>
  );
}
