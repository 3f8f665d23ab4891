import type { Schemas } from "@/api/client";
import type { Trace } from "@/api/results";

/** A step or a precondition of a trace. */
export type Step = Schemas["RunStep"] & {
  isPrecondition: boolean;
  /** Such as "Step 2". */
  label: string;
  /** Its verdict or, for the one under way, the run's state. */
  standing: string;
  /** The addresses of the page's pictures, after and before it. */
  after?: string;
  before?: string;
};

export function stepsOf(project: string, { run, result }: Trace): Step[] {
  const address = (path?: string) =>
    path
      ? `/api/projects/${project}/runs/${run.id}/files/${encodeURIComponent(path.split("/").at(-1) ?? "")}`
      : undefined;
  const preconditions = result.preconditions ?? [];
  const all = [...preconditions, ...result.steps];
  const underWay = run.state === "running" || run.state === "paused" ? all.findIndex((step) => !step.verdict) : -1;
  return all.map((step, place) => ({
    ...step,
    isPrecondition: place < preconditions.length,
    label: `${place < preconditions.length ? "Precondition" : "Step"} ${step.number}`,
    standing: place === underWay ? run.state : step.verdict,
    after: address(step.screenshot),
    before: address(all[place - 1]?.screenshot),
  }));
}

export const wordsOf = (step: Step) => step.action || step.expected || "";

/** The step that kept a run from passing. */
export function decidingStep(steps: Step[], verdict: string | undefined): Step | undefined {
  return verdict && verdict !== "passed" ? steps.find((step) => step.verdict === verdict) : undefined;
}

/** The step to show when none is asked for: the one that stopped the run, or else the latest that has ended. */
export function openingStep(steps: Step[], verdict: string | undefined): Step | undefined {
  const ended = steps.filter((step) => step.verdict && step.verdict !== "skipped");
  return decidingStep(steps, verdict) ?? steps.find((step) => step.standing === "paused") ?? ended.at(-1) ?? steps[0];
}

/** The same step in another run, of a case that may have been edited in between. */
export function counterpart(step: Step, others: Step[]): Step | undefined {
  const kind = others.filter((other) => other.isPrecondition === step.isPrecondition);
  const alike = kind.filter((other) => wordsOf(other) === wordsOf(step));
  return (alike.length > 0 ? alike : kind).find((other) => other.number === step.number) ?? alike[0];
}
