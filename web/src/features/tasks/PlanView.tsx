import { Skeleton, Stack } from "@mantine/core";
import type { Schemas } from "@/api/client";
import { FormError } from "@/ui/states";
import { AppSummary } from "./AppSummary";
import { Conversation } from "./Conversation";
import { InfoFields } from "./InfoFields";
import { Components, Goals, Notes } from "./OutlineFields";
import type { Task } from "./queries";
import { References } from "./References";
import { Halted } from "./TaskActions";
import classes from "./tasks.module.css";
import type { Plan } from "./usePlan";

export function PlanView({ task, authoring, plan }: { task: Task; authoring: Schemas["Authoring"]; plan: Plan }) {
  const { draft, editable, change } = plan;
  const unplanned = task.under_way && task.stage === "plan" && authoring.conversation.length === 0;
  const outline = {
    value: draft.outline,
    readOnly: !editable,
    onChange: (next: typeof draft.outline) => change({ outline: next }),
  };
  return (
    <div className={classes.split}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={classes.main} tabIndex={0}>
        <Stack gap="xl" maw={760} mx="auto">
          {task.stage === "plan" && <Halted task={task} action="Try again" />}
          <FormError error={plan.error} shown={["info.url"]} />
          {unplanned ? (
            <Stack gap={18} aria-hidden>
              {[30, 85, 70, 25, 90, 80, 60].map((width) => (
                <Skeleton key={width} h={14} w={`${width}%`} />
              ))}
            </Stack>
          ) : (
            <>
              <InfoFields plan={plan} final={task.status === "done"} />
              <Goals {...outline} />
              <Notes {...outline} />
              <Components {...outline} />
              <References
                value={draft.references}
                onChange={editable ? (references) => change({ references }) : undefined}
                empty="None. The model sees no screenshots."
              />
              <AppSummary />
            </>
          )}
        </Stack>
      </div>
      <Conversation task={task} authoring={authoring} plan={plan} />
    </div>
  );
}
