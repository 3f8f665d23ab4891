import { Group, Text } from "@mantine/core";
import { CircleCheck, CircleDashed, LoaderCircle } from "lucide-react";
import type { Schemas } from "@/api/client";
import ui from "@/ui/ui.module.css";
import { Tag } from "@/ui/Verdict";
import classes from "./tasks.module.css";

export type Step = Schemas["TaskStep"];

export function StepLine({ number, step, marked }: { number: number; step: Step; marked?: boolean }) {
  return (
    <li className={classes.step}>
      <span className={classes.number}>{number}</span>
      <div>
        {step.action} {marked && step.by_person && <Tag>By hand</Tag>}
      </div>
      <div>
        {step.expected
          ?.split("\n")
          .filter((line, i, lines) => lines.indexOf(line) === i)
          .map((line) => (
            <div key={line}>
              {line}{" "}
              {step.observations?.includes(line) && (
                <Tag title="It held before this step too, so it does not show that the step worked.">Observation</Tag>
              )}
            </div>
          ))}
      </div>
    </li>
  );
}

interface Props {
  goals: Schemas["TaskGoal"][];
  steps: Step[];
  /** How many of the outline's tasks are done. */
  done: number;
  working: boolean;
}

/** A case's steps, under the tasks of its outline. */
export function GroupedSteps({ goals, steps, done, working }: Props) {
  const numbered = steps.map((step, i) => ({ step, number: i + 1, goal: Math.min(step.task, goals.length - 1) }));
  const iconOf = (i: number) =>
    i < done ? (
      <CircleCheck size={15} color="var(--passed)" role="img" aria-label="Done" />
    ) : i === done && working ? (
      <LoaderCircle size={15} color="var(--accent)" className={ui.spin} role="img" aria-label="Under way" />
    ) : (
      <CircleDashed size={15} color="var(--text-dim)" role="img" aria-label="Not done" />
    );
  return (
    <ol className={classes.box}>
      {goals.map(({ title }, i) => (
        <li key={i}>
          <Group gap={9} wrap="nowrap" className={classes.group}>
            {iconOf(i)}
            <Text fw={500}>{title}</Text>
          </Group>
          <ol className={classes.steps}>
            {numbered
              .filter(({ goal }) => goal === i)
              .map(({ step, number }) => (
                <StepLine key={number} number={number} step={step} marked />
              ))}
          </ol>
        </li>
      ))}
    </ol>
  );
}
