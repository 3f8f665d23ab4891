import { useRef, useState } from "react";
import { Player } from "@/features/live/Player";
import type { Live } from "@/features/live/useLive";
import { Notice } from "@/ui/states";
import classes from "./control.module.css";
import { QuestionCard } from "./QuestionCard";
import { RecordingCard } from "./RecordingCard";
import { DialogSheet, PickerSheet, ProofSheet } from "./Sheets";
import { Surface } from "./Surface";
import { Toolbar } from "./Toolbar";

/** A run's live picture, with all that is needed to pause it, take it over and answer its questions. */
export function Control({ live }: { live: Live }) {
  const { control = {}, inControl, send } = live;
  const { question, dialog, picker, proofs } = control;
  const keyboard = useRef<HTMLTextAreaElement>(null);
  const handBack = useRef<HTMLButtonElement>(null);
  /** What the person chose that a click does, and at which question. */
  const [mode, setMode] = useState<{ at: number; pointing: boolean }>();
  const pointing = question && mode?.at === question.number ? mode.pointing : question?.kind === "expectation";
  const recording = question?.kind === "steps";
  const Card = recording ? RecordingCard : QuestionCard;
  // The robot takes input only once it stands still.
  const steering = inControl && !!control.controller;
  const problem = live.refusal ?? (live.mayControl && (inControl || !live.controller) ? control.notice : undefined);
  return (
    <section className={classes.control} aria-label="Live picture and control">
      {question && (
        <Card
          key={question.number}
          live={live}
          question={question}
          pointing={pointing}
          onPointing={(on) => setMode({ at: question.number, pointing: on })}
        />
      )}
      <Toolbar live={live} handBack={handBack} onTyped={() => keyboard.current?.focus({ preventScroll: true })} />
      <Player live={live}>
        {steering && (
          <>
            <Surface
              send={send}
              keyboard={keyboard}
              pointing={pointing}
              covered={!!(dialog || picker)}
              onLeave={() => handBack.current?.focus()}
            />
            {dialog && <DialogSheet key={dialog.message} dialog={dialog} send={send} />}
            {picker && !dialog && <PickerSheet key={picker.label} picker={picker} send={send} />}
            {proofs && question && pointing && (
              <ProofSheet
                title={recording ? "What should the case expect?" : "Which check proves it?"}
                proofs={proofs}
                question={question.number}
                send={send}
              />
            )}
          </>
        )}
        {problem && (
          <div className={classes.problem}>
            <Notice tone="blocked">{problem}</Notice>
          </div>
        )}
      </Player>
    </section>
  );
}
