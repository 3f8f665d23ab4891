import { VerdictIcon } from "@/ui/Verdict";
import { reveal } from "./reveal";
import classes from "./run.module.css";
import type { Step } from "./steps";

/** The page after each step. It repeats the list of steps, which is the keyboard's way to them. */
export function Filmstrip({
  steps,
  open,
  onOpen,
}: {
  steps: Step[];
  open: Step | undefined;
  onOpen: (step: Step) => void;
}) {
  const frames = steps.filter((step) => step.after);
  if (frames.length === 0) return null;
  return (
    <nav className={classes.filmstrip} aria-label="Filmstrip">
      {frames.map((step) => (
        <button
          key={step.label}
          ref={step === open ? reveal : undefined}
          type="button"
          tabIndex={step === (open?.after ? open : frames[0]) ? 0 : -1}
          aria-current={step === open}
          onClick={() => onOpen(step)}
        >
          <img src={step.after} alt="" loading="lazy" decoding="async" />
          <span>
            <VerdictIcon verdict={step.verdict} size={12} />
            {step.label}
          </span>
        </button>
      ))}
    </nav>
  );
}
