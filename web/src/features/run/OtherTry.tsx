import { useQuery } from "@tanstack/react-query";
import { type Run, runsQuery } from "@/api/results";
import { TextLink } from "@/ui/links";
import { Notice } from "@/ui/states";

const endings = {
  passed: "This case is flaky: it failed here, and passed its second try.",
  failed: "This case failed its second try too.",
  blocked: "Its second try was blocked, so this failure stands.",
  error: "Its second try ended as an error, so this failure stands.",
  cancelled: "Its second try was cancelled, so this failure stands.",
};

/** Leads from either try of a case to the other. */
export function OtherTry({ project, run }: { project: string; run: Run }) {
  const runs = useQuery(runsQuery(project, run.execution_id)).data;
  const second = runs?.find((other) => other.second_try && other.retry_of === run.id);
  const other = run.second_try ? run.retry_of : second?.id;
  if (!other) return null;
  const link = (
    <TextLink to="/p/$project/runs/$run" params={{ project, run: other }}>
      See the {second ? "second" : "first"} try
    </TextLink>
  );
  return (
    <Notice tone={(second ?? run).verdict === "passed" ? "blocked" : "neutral"} action={link}>
      {second
        ? second.verdict
          ? endings[second.verdict]
          : "This case gets a second try."
        : run.verdict === "passed"
          ? "This case is flaky: it failed its first try, and passed here."
          : "This is a second try. The first one failed."}
    </Notice>
  );
}
