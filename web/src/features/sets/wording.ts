import { count } from "@/ui/format";
import type { Selection } from "./queries";

/** Says which cases a selection picks. */
export function describe({ cases = [], filter }: Selection): string {
  if (!filter) return "Picked by hand";
  const conditions = [
    filter.folder && `in ${filter.folder}`,
    filter.tags?.length && `tagged ${filter.tags.join(" and ")}`,
    filter.priority && `of priority ${filter.priority}`,
    filter.search && `that mention “${filter.search}”`,
    filter.last_verdict &&
      (filter.last_verdict === "none" ? "that have never run" : `whose last verdict is ${filter.last_verdict}`),
  ].filter(Boolean);
  const picked = cases.length > 0 ? `, and ${count(cases.length, "case")} picked by hand` : "";
  return `All cases ${conditions.join(", ")}`.trim() + picked;
}
