import { useState } from "react";
import type { Schemas } from "@/api/client";
import { formatDay, type Measure, reading } from "./measures";
import classes from "./overview.module.css";

/** A bar for each day. Pointing at one shows its figure, and the table view gives them all. */
export function Chart({ measure, overview: { days, total } }: { measure: Measure; overview: Schemas["Overview"] }) {
  const [pointed, setPointed] = useState<Schemas["Day"]>();
  const values = days.map(measure.of);
  const measured = values.filter((value) => value !== undefined);
  const top = measure.top ?? Math.max(0, ...measured);
  const shown = pointed ?? total;
  const range =
    measured.length > 0
      ? `from ${measure.format(Math.min(...measured))} to ${measure.format(Math.max(...measured))}`
      : "nothing measured";
  return (
    <section className={classes.card} aria-label={measure.name}>
      <h2>
        {measure.name}
        {pointed && <span> · {formatDay(pointed.date)}</span>}
      </h2>
      <p className={classes.figure}>
        <b>{reading(measure, shown)}</b> {shown.runs > 0 ? measure.detail(shown) : "No runs"}
      </p>
      <div
        className={classes.plot}
        role="img"
        aria-label={`${measure.name} by day: ${range}`}
        onPointerLeave={() => setPointed(undefined)}
      >
        {top > 0 && <small>{measure.format(top)}</small>}
        {days.map((day, place) => {
          const value = values[place];
          return (
            <div key={day.date} onPointerEnter={() => setPointed(day)}>
              {value !== undefined && (
                <i style={{ height: `${(100 * value) / (top || 1)}%`, background: measure.color }} />
              )}
            </div>
          );
        })}
      </div>
      <div className={classes.axis} aria-hidden>
        {[days[0], days[days.length >> 1], days.at(-1)].map(
          (day) => day && <span key={day.date}>{formatDay(day.date)}</span>,
        )}
      </div>
    </section>
  );
}
