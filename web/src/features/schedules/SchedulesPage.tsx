import { ActionIcon, Button, Group, Tooltip, VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { CalendarClock, Pause, Pencil, Play, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery, useInProject } from "@/api/project";
import { executionQuery } from "@/api/results";
import { countsOf, standingOf } from "@/features/executions/outcomes";
import { useSetsQuery } from "@/features/sets/queries";
import { RemoveButton } from "@/features/settings/parts";
import { ButtonLink } from "@/ui/links";
import { PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { ComingTime, RelativeTime } from "@/ui/Time";
import { Tag, VerdictBadge } from "@/ui/Verdict";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import { type Schedule, useSaveSchedule } from "./queries";
import { inWords, onClocksOf } from "./rhythm";
import { ScheduleDialog } from "./ScheduleDialog";
import classes from "./schedules.module.css";

const from = "/p/$project/schedules";
const rereadMs = 15_000;

export function SchedulesPage() {
  const { project, canEdit } = useProject();
  const { open: opened } = useSearch({ from });
  const navigate = useNavigate({ from });
  const open = (open?: string) => void navigate({ search: { open }, replace: true });
  const request = useInProject();
  const query = $api.useQuery("get", "/api/projects/{project}/schedules", request);
  const states = $api.useQuery("get", "/api/projects/{project}/schedule-states", request, {
    refetchInterval: rereadMs,
  });
  const sets = useSetsQuery().data;
  const environments = useEnvironmentsQuery().data;
  const stateOf = ({ id }: Schedule) => states.data?.find((state) => state.id === id);
  function subjectOf(schedule: Schedule) {
    const set = sets?.find(({ id }) => id === schedule.set);
    const environment = environments?.find(({ id }) => id === (schedule.environment || set?.environment));
    return [set?.name, environment?.name, schedule.retry_failures && "second try"].filter(Boolean).join(" · ");
  }
  const columns: Column<Schedule>[] = [
    {
      key: "name",
      header: "Schedule",
      width: "minmax(140px, 1fr)",
      cell: (s) => <Lines first={s.name} second={subjectOf(s)} />,
    },
    {
      key: "when",
      header: "When",
      width: "180px",
      cell: (s) => <Lines first={inWords(s.cron)} second={s.time_zone.replaceAll("_", " ")} />,
    },
    { key: "next", header: "Next", width: "130px", cell: (s) => <Next schedule={s} at={stateOf(s)?.next[0]} /> },
    { key: "last", header: "Last time", width: "minmax(180px, 1.3fr)", cell: (s) => <Last last={stateOf(s)?.last} /> },
  ];
  if (canEdit) {
    const header = <VisuallyHidden>Actions</VisuallyHidden>;
    columns.push({
      key: "actions",
      header,
      width: "96px",
      cell: (s) => <Actions schedule={s} onEdit={() => open(s.id)} />,
    });
  }
  const shown = query.data?.find(({ id }) => id === opened);
  const canAdd = canEdit && !!sets?.length;
  return (
    <>
      <PageHeader title="Schedules">
        {canAdd && (
          <Button leftSection={<Plus size={15} />} onClick={() => open("new")}>
            New schedule
          </Button>
        )}
      </PageHeader>
      <Loaded query={query}>
        {(schedules) =>
          schedules.length > 0 ? (
            <VirtualTable
              label="Schedules"
              columns={columns}
              rows={schedules}
              rowHeight={56}
              onOpen={canEdit ? ({ id }) => open(id) : undefined}
            />
          ) : (
            <EmptyState
              icon={CalendarClock}
              title="No schedules yet"
              text="A schedule runs a set by itself, such as the regression every night."
            >
              {canEdit && sets?.length === 0 && (
                <ButtonLink to="/p/$project/sets" params={{ project }}>
                  Make a set first
                </ButtonLink>
              )}
            </EmptyState>
          )
        }
      </Loaded>
      {canAdd && (shown || opened === "new") && (
        <ScheduleDialog key={opened} stored={shown} sets={sets} onClose={() => open()} />
      )}
    </>
  );
}

function Lines({ first, second }: { first: ReactNode; second: ReactNode }) {
  return (
    <div className={classes.lines}>
      <span>{first}</span>
      <small title={typeof second === "string" ? second : undefined}>{second}</small>
    </div>
  );
}

function Next({ schedule, at }: { schedule: Schedule; at: number | undefined }) {
  if (schedule.paused) return <Tag>Paused</Tag>;
  return at && <Lines first={<ComingTime at={at} />} second={onClocksOf(schedule.time_zone, at)} />;
}

function Last({ last }: { last: Schemas["Firing"] | undefined }) {
  const { project } = useProject();
  const started = last?.problem ? undefined : last?.execution_id;
  const execution = useQuery({ ...executionQuery(project, started ?? ""), enabled: !!started }).data;
  if (!last?.at) return "–";
  if (last.problem) {
    const first = (
      <Group gap={8} wrap="nowrap" component="span">
        <Tag tone="failed">Started nothing</Tag>
        <RelativeTime at={last.at} />
      </Group>
    );
    return <Lines first={first} second={last.problem} />;
  }
  return (
    execution && (
      <Link to="/p/$project/executions/$execution" params={{ project, execution: execution.id }}>
        <Group gap={8} wrap="nowrap" component="span">
          <VerdictBadge verdict={standingOf(execution, countsOf(execution))} />
          <span>
            #{execution.number}, <RelativeTime at={last.at} />
          </span>
        </Group>
      </Link>
    )
  );
}

function Actions({ schedule, onEdit }: { schedule: Schedule; onEdit: () => void }) {
  const { project } = useProject();
  const { id, name, paused } = schedule;
  const save = useSaveSchedule();
  const remove = $api.useMutation("delete", "/api/projects/{project}/schedules/{id}");
  const [verb, Icon] = paused ? ["Resume", Play] : ["Pause", Pause];
  return (
    <Group gap={2} wrap="nowrap" justify="flex-end">
      <Tooltip label={verb}>
        <ActionIcon aria-label={`${verb} ${name}`} onClick={() => save.mutate({ ...schedule, paused: !paused })}>
          <Icon size={15} />
        </ActionIcon>
      </Tooltip>
      <Tooltip label="Edit">
        <ActionIcon aria-label={`Edit ${name}`} onClick={onEdit}>
          <Pencil size={15} />
        </ActionIcon>
      </Tooltip>
      <RemoveButton
        name={name}
        text="Its set and its executions stay."
        onConfirm={() => remove.mutate({ params: { path: { project, id } } })}
      />
    </Group>
  );
}
