import { Loaded } from "@/ui/states";
import { Findings } from "./Findings";
import { WorkFrame } from "./frame";
import { Section } from "./parts";
import { Question } from "./Question";
import { type Task, useStepsQuery } from "./queries";
import { Review } from "./Review";
import { GroupedSteps } from "./Steps";
import { TaskVideo } from "./TaskVideo";
import type { Outline } from "./usePlan";

export function BuildView({ task, outline }: { task: Task; outline: Outline }) {
  const steps = useStepsQuery(task.id);
  const asked = task.questions?.at(-1);
  const ended = task.status === "review" || task.status === "done";
  return (
    <WorkFrame task={task}>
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
    </WorkFrame>
  );
}
