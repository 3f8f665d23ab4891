import { Button } from "@mantine/core";
import { Fragment, type KeyboardEvent, useEffect, useRef } from "react";
import { formatDuration } from "@/ui/format";
import { VerdictIcon } from "@/ui/Verdict";
import { reveal } from "./reveal";
import classes from "./run.module.css";
import { type Step, wordsOf } from "./steps";

interface Props {
  steps: Step[];
  open: Step | undefined;
  onOpen: (step: Step) => void;
  onMove: (by: number) => void;
  /** Set while the run goes on and the page does not follow it. */
  onFollow?: () => void;
}

export function StepList({ steps, open, onOpen, onMove, onFollow }: Props) {
  const list = useRef<HTMLElement>(null);
  const label = open?.label;
  useEffect(() => {
    if (label && list.current?.contains(document.activeElement))
      list.current.querySelector<HTMLElement>("[aria-current=step]")?.focus();
  }, [label]);
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    onMove(by);
  }
  return (
    <nav ref={list} className={classes.steps} aria-label="Steps" onKeyDown={onKeyDown}>
      {steps.map((step) => (
        <Fragment key={step.label}>
          {step.number === 1 && <h2>{step.isPrecondition ? "Preconditions" : "Steps"}</h2>}
          <button
            ref={step === open ? reveal : undefined}
            type="button"
            className={classes.entry}
            tabIndex={step === open ? 0 : -1}
            aria-current={step === open && "step"}
            onClick={() => onOpen(step)}
          >
            <VerdictIcon verdict={step.standing} size={15} />
            <b>{step.number}</b>
            <span>
              {step.duration_ms > 0 && <small>{formatDuration(step.duration_ms)}</small>}
              {wordsOf(step)}
            </span>
          </button>
        </Fragment>
      ))}
      {onFollow && (
        <Button variant="default" size="xs" m={8} onClick={onFollow}>
          Follow the run
        </Button>
      )}
    </nav>
  );
}
