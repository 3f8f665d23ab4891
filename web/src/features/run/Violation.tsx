import type { Schemas } from "@/api/client";
import { count } from "@/ui/format";
import { Tag } from "@/ui/Verdict";
import classes from "./account.module.css";

/** An accessibility rule that the page breaks. */
export function Violation({ violation }: { violation: Schemas["RunViolation"] }) {
  const unlisted = violation.count - violation.elements.length;
  return (
    <details className={classes.violation} open={!violation.tolerated}>
      <summary>
        <Tag tone={violation.tolerated ? "neutral" : "failed"}>{violation.impact}</Tag> {violation.help}{" "}
        <small>
          {violation.rule}, {count(violation.count, "element")}
          {violation.tolerated && ", tolerated"}
        </small>
      </summary>
      <ul>
        {violation.elements.map(({ markup, path }) => (
          <li key={path}>
            <code>{markup}</code>
            <small>{path}</small>
          </li>
        ))}
        {unlisted > 0 && <li>and {unlisted} more</li>}
      </ul>
      <p>{violation.advice}</p>
      <small>{violation.help_url}</small>
    </details>
  );
}
