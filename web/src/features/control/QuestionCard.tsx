import { Button, Group, SegmentedControl, Text, TextInput } from "@mantine/core";
import { CircleHelp } from "lucide-react";
import { useState } from "react";
import type { Question } from "@/features/live/messages";
import type { Live } from "@/features/live/useLive";
import { Countdown } from "./Countdown";
import classes from "./control.module.css";

/** The server takes 500 bytes. */
const LONGEST_NOTE = 160;

type Asked = Exclude<Question["kind"], "steps">;

const wording: Record<Asked, { asks: string; how: string; yes: string; no: string }> = {
  action: {
    asks: "Please do this",
    how: "Take control, do just that, and hand back.",
    yes: "Already done",
    no: "Fail the step",
  },
  captcha: {
    asks: "A CAPTCHA needs a person",
    how: "Take control, solve it, and hand back.",
    yes: "Already solved",
    no: "Fail the step",
  },
  expectation: {
    asks: "Does this hold?",
    how: "Take control and point at what proves it, so that later runs can check it alone.",
    yes: "Yes, this time",
    no: "No, fail the step",
  },
};

export interface QuestionProps {
  live: Live;
  question: Question;
  pointing: boolean;
  onPointing(on: boolean): void;
}

export function QuestionCard({ live, question, pointing, onPointing }: QuestionProps) {
  const [note, setNote] = useState("");
  const { asks, how, yes, no } = wording[question.kind as Asked];
  const mayAnswer = live.mayControl && (live.inControl || !live.controller);
  const answers = [
    ["yes", yes],
    ["fail", no],
    ["give_up", "Leave blocked"],
  ] as const;
  return (
    <div className={classes.question} data-tone="blocked">
      <CircleHelp size={16} />
      <div role="alert">
        <Text fw={600}>
          {asks}
          {question.kind === "expectation" ? " " : ": "}
          {question.clause}
        </Text>
        <Text size="sm" className={classes.why}>
          {question.why}
        </Text>
        {live.mayControl && <Text size="sm">{how}</Text>}
      </div>
      <Text size="sm" className={classes.why}>
        Waits <Countdown until={live.control?.until} />
      </Text>
      {mayAnswer && (
        <Group gap={8} className={classes.answers}>
          <TextInput
            size="xs"
            flex="1 1 110px"
            aria-label="Note"
            placeholder="Add a note to the result"
            maxLength={LONGEST_NOTE}
            value={note}
            onChange={(event) => setNote(event.currentTarget.value)}
          />
          {answers.map(([verb, label]) => (
            <Button
              key={verb}
              variant="default"
              size="xs"
              onClick={() => live.send({ do: verb, question: question.number, text: note })}
            >
              {label}
            </Button>
          ))}
          {question.kind === "expectation" && live.inControl && (
            <SegmentedControl
              size="xs"
              aria-label="What a click does"
              data={["Point", "Use the page"]}
              value={pointing ? "Point" : "Use the page"}
              onChange={(value) => onPointing(value === "Point")}
            />
          )}
        </Group>
      )}
    </div>
  );
}
