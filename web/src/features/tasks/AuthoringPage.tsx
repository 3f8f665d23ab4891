import { Button } from "@mantine/core";
import { Link, useSearch } from "@tanstack/react-router";
import { Hammer } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { PageHeader } from "@/ui/Page";
import { Loaded } from "@/ui/states";
import { BuildView } from "./BuildView";
import { PlanView } from "./PlanView";
import { TasksLink } from "./parts";
import { type Task, useInTask } from "./queries";
import { StatusTag } from "./status";
import { TaskActions } from "./TaskActions";
import classes from "./tasks.module.css";
import { usePlan } from "./usePlan";

/** A task that builds one case from a prompt. */
export function AuthoringPage({ task }: { task: Task }) {
  const query = $api.useQuery("get", "/api/projects/{project}/tasks/{task}/authoring", useInTask(task.id));
  return <Loaded query={query}>{(authoring) => <Authoring task={task} authoring={authoring} />}</Loaded>;
}

function Authoring({ task, authoring }: { task: Task; authoring: Schemas["Authoring"] }) {
  const params = { project: useProject().project, task: task.id };
  const { view } = useSearch({ from: "/p/$project/tasks/$task" });
  const plan = usePlan(task, authoring);
  const built = task.stage === "build";
  const planning = !built || view === "plan";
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
        <TaskActions task={task} pausable={built} />
        {plan.dirty && (
          <Button variant="default" loading={plan.pending === "save"} onClick={() => plan.act({ do: "save" })}>
            Save changes
          </Button>
        )}
        {plan.editable && (planning || task.status === "stopped") && (
          <Button
            variant={planning ? "filled" : "default"}
            leftSection={<Hammer size={15} />}
            disabled={plan.draft.outline.tasks.length === 0}
            loading={plan.pending === "build"}
            onClick={() => plan.act({ do: "build" })}
          >
            {built ? "Build again" : "Build"}
          </Button>
        )}
      </PageHeader>
      {built && (
        <nav className={classes.tabs} aria-label="Parts of the task">
          <Link to="/p/$project/tasks/$task" params={params} activeOptions={{ exact: true }}>
            Build
          </Link>
          <Link to="/p/$project/tasks/$task" params={params} search={{ view: "plan" }}>
            Outline and conversation
          </Link>
        </nav>
      )}
      {planning ? (
        <PlanView task={task} authoring={authoring} plan={plan} />
      ) : (
        <BuildView task={task} outline={authoring.outline} />
      )}
    </>
  );
}
