import { Stack } from "@mantine/core";
import { Loaded, Notice } from "@/ui/states";
import { Activity, Facts } from "./Activity";
import { Findings } from "./Findings";
import { Section } from "./parts";
import { Question } from "./Question";
import { type Task, useStepsQuery } from "./queries";
import { Review } from "./Review";
import { GroupedSteps } from "./Steps";
import { Halted } from "./TaskActions";
import { TaskVideo } from "./TaskVideo";
import classes from "./tasks.module.css";
import type { Outline } from "./usePlan";

export function BuildView({ task, outline }: { task: Task; outline: Outline }) {
  const steps = useStepsQuery(task.id);
  const asked = task.questions?.at(-1);
  const ended = task.status === "review" || task.status === "done";
  return (
    <div className={classes.split}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={classes.main} tabIndex={0}>
        <Stack gap="lg" maw={880} mx="auto">
          <Halted task={task} />
          {task.status === "queued" && <Notice tone="neutral">Waiting for {task.waiting ?? "its robot"}.</Notice>}
          {task.status === "needs_input" && asked && !asked.answer && (
            <Question task={task} number={task.questions?.length ?? 0} question={asked} byHand />
          )}
          {ended && <Review task={task} />}
          <Findings findings={task.findings} />
          <TaskVideo task={task} />
          <Section title={ended ? "The case" : "The case so far"}>
            <Loaded query={steps}>
              {(sofar) => (
                <GroupedSteps
                  goals={outline.tasks}
                  steps={sofar.steps ?? []}
                  done={sofar.task ?? 0}
                  working={task.status === "working"}
                />
              )}
            </Loaded>
          </Section>
        </Stack>
      </div>
      <aside className={classes.side} aria-label="Activity">
        <Facts task={task} />
        <Activity task={task} />
      </aside>
    </div>
  );
}
