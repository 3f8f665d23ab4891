import { Button, Stack, Text } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Compass, Sparkles } from "lucide-react";
import { useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { rereadMs } from "@/api/results";
import { formatNumber } from "@/ui/format";
import { ButtonLink } from "@/ui/links";
import { PageBody, PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { Section } from "./parts";
import { latestOf, StatusTag } from "./status";
import classes from "./tasks.module.css";

function useTasks(completed: boolean, step: number) {
  const { project } = useProject();
  const [limit, setLimit] = useState(step);
  const query = $api.useQuery(
    "get",
    "/api/projects/{project}/tasks",
    { params: { path: { project }, query: { completed, limit } } },
    { placeholderData: keepPreviousData, refetchInterval: !completed && rereadMs },
  );
  return { query, more: () => setLimit(Math.min(limit + step, 5000)) };
}

export function TasksPage() {
  const { project, canEdit } = useProject();
  const [active, completed] = [useTasks(false, 100), useTasks(true, 20)];
  const none = active.query.data?.total === 0 && completed.query.data?.total === 0;
  const create = canEdit && (
    <>
      <ButtonLink
        to="/p/$project/tasks/explore"
        params={{ project }}
        variant="default"
        leftSection={<Compass size={15} />}
      >
        Explore an app
      </ButtonLink>
      <ButtonLink to="/p/$project/tasks/new" params={{ project }} leftSection={<Sparkles size={15} />}>
        New task
      </ButtonLink>
    </>
  );
  return (
    <>
      <PageHeader title="Tasks">{!none && create}</PageHeader>
      {none ? (
        <EmptyState
          icon={Sparkles}
          tone="accent"
          title="No tasks yet"
          text="Describe what to test, and an agent builds the case in a real browser while you do something else. Or have one explore the app, and get a checked suite and a map."
        >
          {create}
        </EmptyState>
      ) : (
        <PageBody>
          <Stack gap="xl">
            <TaskList title="Active" empty="No task is at work or waiting for you." {...active} />
            <TaskList title="Recently completed" empty="Tasks that are done or stopped will be here." {...completed} />
          </Stack>
        </PageBody>
      )}
    </>
  );
}

function TaskList({ title, empty, query, more }: { title: string; empty: string } & ReturnType<typeof useTasks>) {
  const { project } = useProject();
  return (
    <Section title={title} beside={!!query.data?.total && formatNumber(query.data.total)}>
      <Loaded query={query}>
        {({ items, total }) =>
          total === 0 ? (
            <Text c="dimmed">{empty}</Text>
          ) : (
            <>
              <ul className={classes.box}>
                {items.map((task) => (
                  <li key={task.id}>
                    <Link to="/p/$project/tasks/$task" params={{ project, task: task.id }} className={classes.task}>
                      <span>
                        <StatusTag task={task} />
                      </span>
                      <span>
                        <b>{task.name}</b>
                        <span>{latestOf(task)}</span>
                      </span>
                      <span>{task.created_by}</span>
                      <RelativeTime at={task.finished_at ?? task.updated_at} />
                    </Link>
                  </li>
                ))}
              </ul>
              {items.length < total && (
                <Button variant="default" size="xs" mt="sm" onClick={more}>
                  Show more
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
