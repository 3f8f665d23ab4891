import { Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { PageHeader } from "@/ui/Page";
import { Notice } from "@/ui/states";
import { Activity, Facts } from "./Activity";
import { TasksLink } from "./parts";
import { type Task, useInTask } from "./queries";
import { StatusTag } from "./status";
import { Halted } from "./TaskActions";
import classes from "./tasks.module.css";

export function TaskHeader({ task, children }: { task: Task; children: ReactNode }) {
  return (
    <PageHeader
      title={task.name}
      parent={<TasksLink />}
      beside={
        <span role="status">
          <StatusTag task={task} />
        </span>
      }
    >
      {children}
    </PageHeader>
  );
}

/** Links to a task's work and to its other view. */
export function TaskTabs({
  task,
  work,
  view,
  label,
}: {
  task: Task;
  work: string;
  view: "plan" | "map";
  label: string;
}) {
  const { path } = useInTask(task.id).params;
  return (
    <nav className={classes.tabs} aria-label="Parts of the task">
      <Link to="/p/$project/tasks/$task" params={path} activeOptions={{ exact: true }}>
        {work}
      </Link>
      <Link to="/p/$project/tasks/$task" params={path} search={{ view }}>
        {label}
      </Link>
    </nav>
  );
}

/** What a task has done so far, with its activity beside it. */
export function WorkFrame({ task, children }: { task: Task; children: ReactNode }) {
  return (
    <div className={classes.split}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={classes.main} tabIndex={0}>
        <Stack gap="lg" maw={880} mx="auto">
          <Halted task={task} />
          {task.status === "queued" && <Notice tone="neutral">Waiting for {task.waiting ?? "its robot"}.</Notice>}
          {children}
        </Stack>
      </div>
      <aside className={classes.side} aria-label="Activity">
        <Facts task={task} />
        <Activity task={task} />
      </aside>
    </div>
  );
}
