import { useSearch } from "@tanstack/react-router";
import { $api } from "@/api/client";
import { TaskHeader, TaskTabs } from "@/features/tasks/frame";
import { type Task, useInTask } from "@/features/tasks/queries";
import { TaskActions } from "@/features/tasks/TaskActions";
import { Loaded } from "@/ui/states";
import { QaMap } from "./QaMap";
import { Work } from "./Work";

/** A task that maps an app and publishes cases for it. */
export function ExplorationPage({ task }: { task: Task }) {
  const { view } = useSearch({ from: "/p/$project/tasks/$task" });
  const query = $api.useQuery("get", "/api/projects/{project}/tasks/{task}/exploration", useInTask(task.id));
  return (
    <>
      <TaskHeader task={task}>
        <TaskActions task={task} pausable gently />
      </TaskHeader>
      <TaskTabs task={task} work="Work" view="map" label="QA map" />
      <Loaded query={query}>
        {(exploration) =>
          view === "map" ? <QaMap exploration={exploration} /> : <Work task={task} exploration={exploration} />
        }
      </Loaded>
    </>
  );
}
