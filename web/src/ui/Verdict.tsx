import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleX,
  Clock,
  LoaderCircle,
  type LucideIcon,
  Repeat2,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import classes from "./ui.module.css";

export type Tone = "passed" | "failed" | "blocked" | "error" | "neutral" | "accent";

interface Look {
  label: string;
  tone: Tone;
  icon: LucideIcon;
  meaning?: string;
}

// Each has a shape of its own, so that none is told by colour alone.
const looks: Record<string, Look> = {
  passed: { label: "Passed", tone: "passed", icon: CircleCheck, meaning: "Every check held." },
  failed: { label: "Failed", tone: "failed", icon: CircleX, meaning: "The app contradicted the case." },
  flaky: { label: "Flaky", tone: "blocked", icon: Repeat2, meaning: "It failed, then passed its second try." },
  blocked: { label: "Blocked", tone: "blocked", icon: CircleHelp, meaning: "Testhand could not decide." },
  error: { label: "Error", tone: "error", icon: TriangleAlert, meaning: "Testhand, its model or its machine broke." },
  cancelled: { label: "Cancelled", tone: "neutral", icon: Ban },
  skipped: { label: "Skipped", tone: "neutral", icon: CircleMinus },
  pending: { label: "Pending", tone: "neutral", icon: CircleDashed },
  queued: { label: "Queued", tone: "neutral", icon: Clock },
  assigned: { label: "Starting", tone: "accent", icon: LoaderCircle },
  running: { label: "Running", tone: "accent", icon: LoaderCircle },
  paused: { label: "Paused", tone: "blocked", icon: CirclePause },
};

/** The look of a verdict, or of the state of a run that has none yet. */
export function lookOf(verdict: string | undefined): Look {
  return looks[verdict ?? ""] ?? { label: "Not run", tone: "neutral", icon: CircleDashed };
}

export function VerdictIcon({ verdict, size = 16 }: { verdict: string | undefined; size?: number }) {
  const { icon: Icon, tone, label } = lookOf(verdict);
  return (
    <Icon
      size={size}
      color={`var(--${tone})`}
      role="img"
      aria-label={label}
      className={Icon === LoaderCircle ? classes.spin : undefined}
    />
  );
}

export function VerdictBadge({ verdict }: { verdict: string | undefined }) {
  const { icon: Icon, tone, label, meaning } = lookOf(verdict);
  return (
    <Tag tone={tone} title={meaning}>
      <Icon size={13} className={Icon === LoaderCircle ? classes.spin : undefined} />
      {label}
    </Tag>
  );
}

/** A small label whose colours are readable in both themes. */
export function Tag({ tone = "neutral", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={classes.badge} data-tone={tone} title={title}>
      {children}
    </span>
  );
}
