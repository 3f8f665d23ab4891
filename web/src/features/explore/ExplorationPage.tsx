import { Link, useSearch } from "@tanstack/react-router";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { TasksLink } from "@/features/tasks/parts";
import { type Task, useInTask } from "@/features/tasks/queries";
import { StatusTag } from "@/features/tasks/status";
import { TaskActions } from "@/features/tasks/TaskActions";
import tasks from "@/features/tasks/tasks.module.css";
import { PageHeader } from "@/ui/Page";
import { Loaded } from "@/ui/states";
import { QaMap } from "./QaMap";
import { Work } from "./Work";

/** A task that maps an app and publishes cases for it. */
export function ExplorationPage({ task }: { task: Task }) {
  const params = { project: useProject().project, task: task.id };
  const { view } = useSearch({ from: "/p/$project/tasks/$task" });
  const query = $api.useQuery("get", "/api/projects/{project}/tasks/{task}/exploration", useInTask(task.id));
  return (
    <>
      <PageHeader
        title={task.name}
        parent={<TasksLink />}
        beside={
          <span role="status">
            <StatusTag task={task} />
          </span>
        }
      >
        <TaskActions task={task} pausable gently />
      </PageHeader>
      <nav className={tasks.tabs} aria-label="Parts of the task">
        <Link to="/p/$project/tasks/$task" params={params} activeOptions={{ exact: true }}>
          Work
        </Link>
        <Link to="/p/$project/tasks/$task" params={params} search={{ view: "map" }}>
          QA map
        </Link>
      </nav>
      <Loaded query={query}>
        {(exploration) =>
          view === "map" ? <QaMap exploration={exploration} /> : <Work task={task} exploration={exploration} />
        }
      </Loaded>
    </>
  );
}
