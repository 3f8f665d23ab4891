import type { Schemas } from "@/api/client";
import { formatCost } from "@/features/executions/spending";
import { count, formatDuration, formatNumber } from "@/ui/format";

type Totals = Schemas["Totals"];

/** Something that is charted by day. */
export interface Measure {
  name: string;
  /** Undefined on a day when there was nothing to measure. */
  of: (totals: Totals) => number | undefined;
  format: (value: number) => string;
  detail: (totals: Totals) => string;
  color: string;
  /** The top of the scale, if it is fixed. */
  top?: number;
}

/** Rounds down, so that 100% means that every run passed. */
const percent = (share: number) => `${Math.floor(share * 100 + 1e-9)}%`;

export function measuresFor(total: Totals): Measure[] {
  const unpriced = total.cost === 0 && total.model_calls > 0;
  return [
    {
      name: "Pass rate",
      of: (t) => t.pass_rate,
      format: percent,
      detail: (t) => `${formatNumber(t.passed)} of ${count(t.runs, "run")}`,
      color: "var(--passed-fill)",
      top: 1,
    },
    {
      name: "Average duration",
      of: (t) => t.average_ms,
      format: formatDuration,
      detail: (t) => `${formatDuration(t.duration_ms)} in all`,
      color: "var(--mantine-color-accent-5)",
    },
    {
      name: unpriced ? "Model calls" : "Model cost",
      of: (t) => (t.runs > 0 ? (unpriced ? t.model_calls : t.cost) : undefined),
      format: unpriced ? formatNumber : formatCost,
      detail: (t) =>
        t.model_calls > 0 ? `${count(t.tokens, "token")}${unpriced ? ", no prices set" : ""}` : "No model was asked",
      color: "var(--mantine-color-accent-5)",
    },
  ];
}

export function reading(measure: Measure, totals: Totals): string {
  const value = measure.of(totals);
  return value === undefined ? "–" : measure.format(value);
}

const dates = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

export const formatDay = (date: string) => dates.format(new Date(date));
