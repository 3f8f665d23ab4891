import { useParams } from "@tanstack/react-router";
import { ExplorationPage } from "@/features/explore/ExplorationPage";
import { PageHeader } from "@/ui/Page";
import { Loaded } from "@/ui/states";
import { AuthoringPage } from "./AuthoringPage";
import { TasksLink } from "./parts";
import { useTaskQuery } from "./queries";

export function TaskPage() {
  const query = useTaskQuery(useParams({ from: "/p/$project/tasks/$task" }).task);
  return (
    <>
      {!query.data && <PageHeader title="Task" parent={<TasksLink />} />}
      <Loaded query={query}>
        {(task) => (task.kind === "explore" ? <ExplorationPage task={task} /> : <AuthoringPage task={task} />)}
      </Loaded>
    </>
  );
}
