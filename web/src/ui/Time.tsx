import { useEffect, useState } from "react";
import { formatDuration, formatMoment, formatRelative } from "./format";

/** The time, which renders the caller again at an interval. */
export function useNow(everyMs: number): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
}

/** `at` is in milliseconds since 1970, as in the API, where 0 means never. */
export function RelativeTime({ at }: { at: number | undefined }) {
  const now = useNow(30_000);
  if (!at) return "–";
  return (
    <time dateTime={new Date(at).toISOString()} title={formatMoment(at)}>
      {formatRelative(at, now)}
    </time>
  );
}

/** A time that is still to come, or that is overdue by a moment. */
export function ComingTime({ at }: { at: number }) {
  return at - useNow(30_000) < 60_000 ? "within a minute" : <RelativeTime at={at} />;
}

export function Duration({ ms }: { ms: number | undefined }) {
  return <span style={{ fontVariantNumeric: "tabular-nums" }}>{ms ? formatDuration(ms) : "–"}</span>;
}
