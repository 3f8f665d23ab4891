import { ActionIcon, Button, Group, Text, Tooltip } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Ban, ChevronLeft, ChevronRight, RotateCw } from "lucide-react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { type Execution, type Run, runsQuery, scriptQuery, type Trace } from "@/api/results";
import { byCase, isProblem } from "@/features/executions/outcomes";
import { CopyButton } from "@/ui/CopyButton";
import { count, formatNumber } from "@/ui/format";
import { bugReport } from "./bugReport";
import { OverrideDialog } from "./OverrideDialog";
import { useShortcuts } from "./shortcuts";
import { useRunAgain } from "./useRunAgain";

export function RunActions({ trace, execution }: { trace: Trace; execution: Execution | undefined }) {
  const { project, canEdit } = useProject();
  const { run } = trace;
  const [overriding, dialog] = useDisclosure();
  const request = { params: { path: { project, run: run.id } } };
  const cancel = $api.useMutation("post", "/api/projects/{project}/runs/{run}/cancel");
  const again = useRunAgain(run, project);
  const script = useQuery({ ...scriptQuery(project, run.id), enabled: run.type === "manual" }).data;
  const finished = run.state === "finished";
  return (
    <>
      <Failures project={project} run={run} />
      {isProblem(run) && (
        <CopyButton labelled label="Copy bug report" value={() => bugReport(project, trace, execution, script)} />
      )}
      {canEdit && finished && (
        <>
          <Button variant="default" onClick={dialog.open}>
            Override…
          </Button>
          <Button
            variant="default"
            leftSection={<RotateCw size={15} />}
            loading={again.isPending}
            onClick={() => again.start()}
          >
            Run again
          </Button>
        </>
      )}
      {canEdit && !finished && (
        <Button
          variant="default"
          leftSection={<Ban size={15} />}
          loading={cancel.isPending || run.cancelling}
          onClick={() => cancel.mutate(request)}
        >
          Cancel run
        </Button>
      )}
      {overriding && <OverrideDialog project={project} run={run} onClose={dialog.close} />}
    </>
  );
}

/** Goes to the execution's other runs that did not pass. */
function Failures({ project, run }: { project: string; run: Run }) {
  const navigate = useNavigate();
  const failures = byCase(useQuery(runsQuery(project, run.execution_id)).data ?? [])
    .filter(isProblem)
    .sort((a, b) => a.position - b.position);
  const previous = failures.filter(({ position }) => position < run.position).at(-1);
  const next = failures.find(({ position }) => position > run.position);
  const place = failures.findIndex(({ id }) => id === run.id) + 1;
  const go = (to: Run | undefined) => to && navigate({ to: "/p/$project/runs/$run", params: { project, run: to.id } });
  useShortcuts({ "shift+k": () => go(previous), "shift+j": () => go(next) });
  if (!previous && !next) return null;
  return (
    <Group gap={2} wrap="nowrap">
      <Tooltip label="Previous failure (Shift+K)">
        <ActionIcon aria-label="Previous failure" bg="none" disabled={!previous} onClick={() => go(previous)}>
          <ChevronLeft size={16} />
        </ActionIcon>
      </Tooltip>
      <Text c="dimmed">
        {place
          ? `Failure ${formatNumber(place)} of ${formatNumber(failures.length)}`
          : count(failures.length, "failure")}
      </Text>
      <Tooltip label="Next failure (Shift+J)">
        <ActionIcon aria-label="Next failure" bg="none" disabled={!next} onClick={() => go(next)}>
          <ChevronRight size={16} />
        </ActionIcon>
      </Tooltip>
    </Group>
  );
}
