import { Button } from "@mantine/core";
import { useSearch } from "@tanstack/react-router";
import { Hammer } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { Loaded } from "@/ui/states";
import { BuildView } from "./BuildView";
import { TaskHeader, TaskTabs } from "./frame";
import { PlanView } from "./PlanView";
import { type Task, useInTask } from "./queries";
import { TaskActions } from "./TaskActions";
import { usePlan } from "./usePlan";

/** A task that builds one case from a prompt. */
export function AuthoringPage({ task }: { task: Task }) {
  const query = $api.useQuery("get", "/api/projects/{project}/tasks/{task}/authoring", useInTask(task.id));
  return <Loaded query={query}>{(authoring) => <Authoring task={task} authoring={authoring} />}</Loaded>;
}

function Authoring({ task, authoring }: { task: Task; authoring: Schemas["Authoring"] }) {
  const { view } = useSearch({ from: "/p/$project/tasks/$task" });
  const plan = usePlan(task, authoring);
  const built = task.stage === "build";
  const planning = !built || view === "plan";
  return (
    <>
      <TaskHeader task={task}>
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
      </TaskHeader>
      {built && <TaskTabs task={task} work="Build" view="plan" label="Outline and conversation" />}
      {planning ? (
        <PlanView task={task} authoring={authoring} plan={plan} />
      ) : (
        <BuildView task={task} outline={authoring.outline} />
      )}
    </>
  );
}
