import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { Ban, Play, RotateCw } from "lucide-react";
import { useMemo } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { type Execution, executionQuery, runsQuery } from "@/api/results";
import { useConfirm } from "@/ui/confirm";
import { count, formatBrowser } from "@/ui/format";
import { TextLink } from "@/ui/links";
import { PageHeader } from "@/ui/Page";
import { Loaded } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { VerdictBadge } from "@/ui/Verdict";
import classes from "./executions.module.css";
import { byCase, type Counts, countRuns, countsOf, standingOf } from "./outcomes";
import { ExecutionDuration, Facts, FilesRemoved, nameOf, Shares } from "./parts";
import { ReportButton } from "./ReportButton";
import { Results } from "./Results";
import { formatSpending } from "./spending";
import { useOpenExecution } from "./useOpenExecution";

export function ExecutionPage() {
  const { project, execution: id } = useParams({ from: "/p/$project/executions/$execution" });
  const { canEdit } = useProject();
  const execution = useQuery(executionQuery(project, id));
  const runs = useQuery(runsQuery(project, id));
  const cases = useMemo(() => runs.data && byCase(runs.data), [runs.data]);
  const counted = useMemo(() => cases && countRuns(cases), [cases]);
  return (
    <Loaded query={execution}>
      {(e) => {
        const counts = counted ?? countsOf(e);
        return (
          <>
            <PageHeader
              title={nameOf(e)}
              parent={
                <Link to="/p/$project/executions" params={{ project }}>
                  Executions
                </Link>
              }
              beside={<VerdictBadge verdict={standingOf(e, counts)} />}
            >
              {e.state === "finished" && <ReportButton execution={e} />}
              {canEdit && <Actions execution={e} counts={counts} />}
            </PageHeader>
            <div className={classes.summary}>
              <Summary execution={e} />
              <Shares counts={counts} />
              {e.files_removed && <FilesRemoved />}
            </div>
            <Loaded query={{ ...runs, data: cases }}>{(all) => <Results runs={all} counts={counts} />}</Loaded>
          </>
        );
      }}
    </Loaded>
  );
}

function Summary({ execution: e }: { execution: Execution }) {
  const earlier = e.retry_of && (
    <TextLink to="/p/$project/executions/$execution" params={{ project: e.project_id, execution: e.retry_of }}>
      an earlier execution
    </TextLink>
  );
  return (
    <Facts
      facts={{
        [e.started_at ? "Started" : "Created"]: <RelativeTime at={e.started_at || e.created_at} />,
        By: e.created_by,
        Duration: e.started_at && <ExecutionDuration execution={e} />,
        Environment: e.environment,
        Pool: e.pool !== "default" && e.pool,
        "At once": e.parallel > 1 && e.parallel,
        "Second tries": e.retry_failures && (e.second_tries ?? "On"),
        Browser: formatBrowser(e.browser),
        Model: e.model,
        Cost: formatSpending(e),
        Repeats: earlier,
      }}
    />
  );
}

function Actions({ execution, counts }: { execution: Execution; counts: Counts }) {
  const confirm = useConfirm();
  const open = useOpenExecution();
  const start = $api.useMutation("post", "/api/projects/{project}/executions/{execution}/start");
  const cancel = $api.useMutation("post", "/api/projects/{project}/executions/{execution}/cancel");
  const retry = $api.useMutation("post", "/api/projects/{project}/executions/{execution}/retry", { onSuccess: open });
  const request = { params: { path: { project: execution.project_id, execution: execution.id } } };
  const problems = counts.failed + counts.error + counts.blocked;

  async function cancelAll() {
    const text = `${count(counts.unfinished, "run")} will be cancelled. What a run has already done in the app is not undone.`;
    if (
      await confirm({
        title: "Cancel this execution?",
        text,
        action: "Cancel the runs",
        danger: true,
        refuse: "Keep them",
      })
    ) {
      cancel.mutate(request);
    }
  }

  if (execution.state === "finished") {
    const unpassed = problems + counts.cancelled;
    const all = unpassed === 0;
    return (
      <Button
        variant={all ? "default" : "filled"}
        leftSection={<RotateCw size={15} />}
        loading={retry.isPending}
        onClick={() => retry.mutate({ params: { ...request.params, query: { all } } })}
      >
        {all ? "Run again" : counts.cancelled > 0 ? `Run the ${unpassed} that did not pass` : "Run failures again"}
      </Button>
    );
  }
  return (
    <>
      <Button variant="default" leftSection={<Ban size={15} />} loading={cancel.isPending} onClick={cancelAll}>
        Cancel all
      </Button>
      {execution.state === "pending" && (
        <Button leftSection={<Play size={15} />} loading={start.isPending} onClick={() => start.mutate(request)}>
          Start
        </Button>
      )}
    </>
  );
}
