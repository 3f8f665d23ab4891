import type { ReactNode } from "react";
import type { Execution, Run } from "@/api/results";
import { formatNumber } from "@/ui/format";
import { Notice } from "@/ui/states";
import { Duration, useNow } from "@/ui/Time";
import { lookOf, Tag, VerdictBadge } from "@/ui/Verdict";
import classes from "./executions.module.css";
import { type Counts, isFlaky, isUnderWay } from "./outcomes";
import type { Outcome } from "./routes";

export const labelOf = (outcome: Outcome) => (outcome === "unfinished" ? "Unfinished" : lookOf(outcome).label);

export const nameOf = (execution: Execution) => `#${execution.number} · ${execution.name}`;

const barOrder = ["passed", "flaky", "failed", "error", "blocked", "cancelled", "unfinished"] as const;

/** A bar of each verdict's share. */
export function Shares({ counts }: { counts: Counts }) {
  const present = barOrder.filter((outcome) => counts[outcome] > 0);
  const words = present.map((outcome) => `${formatNumber(counts[outcome])} ${outcome}`).join(", ");
  return (
    <div className={classes.shares} role="img" aria-label={words} title={words}>
      {present.map((outcome) => (
        <i key={outcome} data-outcome={outcome} style={{ flexGrow: counts[outcome] }} />
      ))}
    </div>
  );
}

/** A run's verdict or state. An overridden verdict stays in sight. */
export function RunVerdict({ run }: { run: Run }) {
  if (run.cancelling && run.state !== "finished") return <Tag>Cancelling…</Tag>;
  if (!run.override) return <VerdictBadge verdict={isFlaky(run) ? "flaky" : (run.verdict ?? run.state)} />;
  return (
    <span className={classes.overridden}>
      <VerdictBadge verdict={run.override} />
      <small>was {run.verdict}</small>
    </span>
  );
}

const labels = [
  ["second_try", "Second try", "The case failed earlier in this execution."],
  ["adapted", "Adapted", "A control was found under other words than before."],
  ["judged", "Judged", "A check rests on a model’s reading."],
  ["assisted", "Assisted", "A person did or decided a part of it."],
] as const;

export function Labels({ of }: { of: Partial<Record<(typeof labels)[number][0], boolean>> }) {
  return labels
    .filter(([key]) => of[key])
    .map(([key, label, meaning]) => (
      <Tag key={key} tone="accent" title={meaning}>
        {label}
      </Tag>
    ));
}

function Ticking({ since }: { since: number }) {
  return <Duration ms={Math.max(1, Math.round((useNow(1000) - since) / 1000)) * 1000} />;
}

export function RunDuration({ run }: { run: Run }) {
  return isUnderWay(run) && run.started_at ? <Ticking since={run.started_at} /> : <Duration ms={run.duration_ms} />;
}

export function ExecutionDuration({ execution: { started_at: start, finished_at: end } }: { execution: Execution }) {
  return start && !end ? <Ticking since={start} /> : <Duration ms={start && end && end - start} />;
}

/** A line of named values. Those that are empty are left out. */
export function Facts({ facts, className = classes.facts }: { facts: Record<string, ReactNode>; className?: string }) {
  return (
    <dl className={className}>
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function FilesRemoved() {
  return (
    <Notice tone="neutral">
      The screenshots and videos were removed for their age. Verdicts and evidence are kept.
    </Notice>
  );
}

export function Chip({ pressed, onClick, children }: { pressed: boolean; onClick: () => void; children: ReactNode }) {
  return (
    <button type="button" className={classes.chip} aria-pressed={pressed} onClick={onClick}>
      {children}
    </button>
  );
}
