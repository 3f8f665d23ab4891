import { CloseButton, Text } from "@mantine/core";
import type { Trace } from "@/api/results";
import { Chip } from "@/features/executions/parts";
import { formatNumber } from "@/ui/format";
import classes from "./logs.module.css";
import { type LogName, logNames } from "./routes";
import type { Step } from "./steps";

const clock = new Intl.DateTimeFormat(undefined, {
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
  hourCycle: "h23",
});

const wording = {
  console: { label: "Console", none: "The page wrote no errors to its console." },
  network: { label: "Network", none: "None of the page’s requests failed." },
  robot: { label: "Robot log", none: "The robot has logged nothing." },
};

interface Line {
  text: string;
  step?: Step;
  at?: number;
}

interface Props {
  trace: Trace;
  steps: Step[];
  open: Step | undefined;
  shown: LogName | undefined;
  onShow: (log: LogName | undefined) => void;
  onOpen: (step: Step) => void;
}

/** The whole run's logs, with the open step's lines picked out. */
export function Logs({ trace, steps, open, shown, onShow, onOpen }: Props) {
  const ofSteps = (name: "console" | "network") =>
    steps.flatMap((step) => (step[name] ?? []).map((text) => ({ text, step })));
  const logs: Record<LogName, Line[]> = { console: ofSteps("console"), network: ofSteps("network"), robot: trace.log };
  return (
    <section className={classes.logs} aria-label="Logs">
      <header>
        {logNames.map((name) => (
          <Chip key={name} pressed={name === shown} onClick={() => onShow(name === shown ? undefined : name)}>
            {wording[name].label}
            {logs[name].length > 0 && (
              <b className={name === "robot" ? undefined : classes.errors}>{formatNumber(logs[name].length)}</b>
            )}
          </Chip>
        ))}
        {shown && <CloseButton ml="auto" aria-label="Close the log" onClick={() => onShow(undefined)} />}
      </header>
      {shown && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div className={classes.lines} tabIndex={0}>
          {logs[shown].length === 0 && (
            <Text c="dimmed" px={16} py={4}>
              {wording[shown].none}
            </Text>
          )}
          {logs[shown].map(({ text, step, at }, place) => (
            <div key={place} data-open={(step && step === open) || undefined}>
              {step ? (
                <button type="button" onClick={() => onOpen(step)}>
                  {step.label}
                </button>
              ) : (
                <time>{clock.format(at)}</time>
              )}
              <samp>{text}</samp>
            </div>
          ))}
        </div>
      )}
    </section>
  );
}
