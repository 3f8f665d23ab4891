import { Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Findings } from "@/features/tasks/Findings";
import { WorkFrame } from "@/features/tasks/frame";
import { Section } from "@/features/tasks/parts";
import type { Task } from "@/features/tasks/queries";
import { TaskVideo } from "@/features/tasks/TaskVideo";
import tasks from "@/features/tasks/tasks.module.css";
import { count, formatNumber } from "@/ui/format";
import { TextLink } from "@/ui/links";
import { Notice } from "@/ui/states";
import { Tag } from "@/ui/Verdict";
import classes from "./explore.module.css";
import { Questions } from "./Questions";

type Exploration = Schemas["TasksExploration"];

export function Work({ task, exploration }: { task: Task; exploration: Exploration }) {
  const { current, pages, planned, retries } = exploration;
  const published = exploration.cases.filter((linked) => linked.new);
  const figures = {
    "Pages mapped": pages,
    "Cases published": published.length,
    [task.status === "done" ? "Not tried" : "Still to try"]: planned + retries.length,
    Findings: task.findings?.length ?? 0,
  };
  return (
    <WorkFrame task={task}>
      {task.status === "done" && <Notice tone="passed">{task.latest}</Notice>}
      <dl className={classes.figures}>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{formatNumber(figure)}</dd>
          </div>
        ))}
      </dl>
      <Questions task={task} />
      {task.status === "working" && (
        <Section title="Now">
          <Text fw={500} truncate>
            {current?.text ?? "Starting…"}
          </Text>
          <Text size="xs" c="dimmed" mb="sm" truncate>
            {current?.url ?? exploration.assignment.url}
          </Text>
          <TaskVideo task={task} />
        </Section>
      )}
      <Suites cases={published} />
      <Retries retries={retries} />
      <Findings findings={task.findings} title="Findings" />
    </WorkFrame>
  );
}

function Suites({ cases }: { cases: Exploration["cases"] }) {
  const { project } = useProject();
  const folders = [...new Set(cases.map(({ folder }) => folder))].sort();
  return (
    <Section title="Published cases">
      {cases.length === 0 ? (
        <Text c="dimmed">None yet. A case is published once hidden runs have checked it.</Text>
      ) : (
        <ul className={tasks.box}>
          {folders.map((folder) => {
            const own = cases.filter((linked) => linked.folder === folder);
            return (
              <li key={folder}>
                <div className={classes.suite}>
                  <TextLink to="/p/$project/cases" params={{ project }} search={{ folder }}>
                    {folder || "No folder"}
                  </TextLink>
                  <span>{count(own.length, "case")}</span>
                </div>
                {own.map(({ id, key, title }) => (
                  <Link key={id} to="/p/$project/cases/$case" params={{ project, case: id }} className={classes.case}>
                    <span>{key}</span> {title}
                  </Link>
                ))}
              </li>
            );
          })}
        </ul>
      )}
    </Section>
  );
}

function Retries({ retries }: { retries: Exploration["retries"] }) {
  if (retries.length === 0) return null;
  return (
    <Section title="Cases to retry">
      <ul className={tasks.box}>
        {retries.map(({ title, reason, waiting }, place) => (
          <li key={place} className={tasks.goal}>
            <div>
              <Text fw={500}>{title}</Text>
              <Text c="var(--text-soft)">{reason}</Text>
            </div>
            {waiting && <Tag tone="blocked">Needs an answer</Tag>}
          </li>
        ))}
      </ul>
    </Section>
  );
}
