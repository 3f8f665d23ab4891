import { Group, SegmentedControl, Text } from "@mantine/core";
import { CircleDot } from "lucide-react";
import { Countdown } from "./Countdown";
import classes from "./control.module.css";
import type { QuestionProps } from "./QuestionCard";

/** Stands in for a question while what a person does becomes steps. */
export function RecordingCard({ live, question, pointing, onPointing }: QuestionProps) {
  return (
    <div className={classes.question} data-tone="blocked">
      <CircleDot size={16} />
      <div role="alert">
        <Text fw={600}>Go on by hand</Text>
        {question.why && (
          <Text size="sm" className={classes.why}>
            {question.why}
          </Text>
        )}
        {live.mayControl && (
          <Text size="sm">Take control, and your clicks and typing become steps. Hand back when you are done.</Text>
        )}
      </div>
      <Text size="sm" className={classes.why}>
        Waits <Countdown until={live.control?.until} />
      </Text>
      {live.inControl && (
        <Group gap={8} className={classes.answers}>
          <SegmentedControl
            size="xs"
            aria-label="What a click does"
            data={["Use the page", "Add an expectation"]}
            value={pointing ? "Add an expectation" : "Use the page"}
            onChange={(value) => onPointing(value === "Add an expectation")}
          />
        </Group>
      )}
    </div>
  );
}
