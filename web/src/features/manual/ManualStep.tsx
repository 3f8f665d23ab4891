import { Button, TextInput } from "@mantine/core";
import { useEffect, useRef } from "react";
import type { Schemas } from "@/api/client";
import { reveal } from "@/features/run/reveal";
import { lookOf, VerdictIcon } from "@/ui/Verdict";
import classes from "./manual.module.css";

export type Mark = Schemas["RunsMark"];

const verdicts = ["passed", "failed", "blocked"] as const;

interface Props {
  number: number;
  step: Schemas["RunsScriptStep"];
  mark: { verdict: string; note: string };
  markable: boolean;
  current: boolean;
  onMark: (verdict: Mark["verdict"]) => void;
  onNote: (mark: Mark) => void;
}

export function ManualStep({ number, step, mark, markable, current, onMark, onNote }: Props) {
  const verdict = verdicts.find((choice) => choice === mark.verdict);
  const explains = markable && verdict && (verdict !== "passed" || !!mark.note);
  const note = useRef<HTMLInputElement>(null);
  const before = useRef(verdict);
  useEffect(() => {
    if (current && verdict !== before.current && verdict !== "passed") note.current?.focus();
    before.current = verdict;
  }, [current, verdict]);
  return (
    <li
      ref={current ? reveal : undefined}
      className={classes.step}
      aria-label={`Step ${number}`}
      aria-current={current && "step"}
    >
      <VerdictIcon verdict={mark.verdict} />
      <b>{number}</b>
      <div className={classes.text}>
        <Wording step={step} />
        {step.parts && (
          <ol>
            {step.parts.map((part, place) => (
              <li key={place}>
                <Wording step={part} />
              </li>
            ))}
          </ol>
        )}
        {explains ? (
          <TextInput
            ref={note}
            mt={6}
            aria-label={`Note on step ${number}`}
            placeholder="What did you see?"
            maxLength={1000}
            defaultValue={mark.note}
            onBlur={({ target }) => target.value !== mark.note && onNote({ verdict, note: target.value })}
            onKeyDown={({ key, currentTarget }) => ["Enter", "Escape"].includes(key) && currentTarget.blur()}
          />
        ) : (
          mark.note && (
            <p className={classes.note} data-tone={lookOf(mark.verdict).tone}>
              {mark.note}
            </p>
          )
        )}
      </div>
      {markable && (
        <Button.Group>
          {verdicts.map((choice) => (
            <Button
              key={choice}
              variant="default"
              size="xs"
              className={classes.mark}
              data-tone={choice}
              aria-pressed={choice === verdict}
              onClick={() => onMark(choice)}
            >
              {lookOf(choice).label}
            </Button>
          ))}
        </Button.Group>
      )}
    </li>
  );
}

function Wording({ step: { action, data, expected } }: { step: Schemas["TestcaseStep"] }) {
  return (
    <>
      {action && <p className={classes.action}>{action}</p>}
      {data && (
        <p>
          <span>Test data</span> {data}
        </p>
      )}
      {expected && (
        <p>
          <span>Expected</span> {expected}
        </p>
      )}
    </>
  );
}
