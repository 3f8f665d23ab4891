import type { Schemas } from "@/api/client";
import type { Execution, Trace } from "@/api/results";
import { decidingStep, stepsOf, wordsOf } from "./steps";

function section(heading: string, lines: (string | undefined | false)[]): string[] {
  const present = lines.filter(Boolean);
  return present.length > 0 ? [`${heading}:\n${present.join("\n")}`] : [];
}

const bullet = (text: string) => `- ${text}`;

/** Plain text that reads well in any tracker, whether or not it renders Markdown. */
export function bugReport(
  project: string,
  trace: Trace,
  execution: Execution | undefined,
  script: Schemas["RunsScript"] | undefined,
): string {
  const { run } = trace;
  const steps = stepsOf(project, trace).map((step) => {
    const filled = step.isPrecondition
      ? { action: script?.preconditions[step.number - 1] }
      : script?.steps[step.number - 1];
    return script ? { ...step, ...filled, action: filled?.action ?? "", done: undefined } : step;
  });
  const stop = decidingStep(steps, run.verdict);
  const taken = stop ? steps.slice(0, steps.indexOf(stop) + 1) : steps;
  const unmet = stop?.evidence?.filter(({ verdict }) => verdict !== "passed") ?? [];
  const facts = {
    Case: [run.case_key, run.data_row].filter(Boolean).join(", "),
    Verdict: run.override
      ? `${run.override} (was ${run.verdict}; ${run.override_by}: ${run.override_reason})`
      : run.verdict,
    Page: stop?.url ?? script?.address,
    Environment: execution?.environment,
    Browser: run.type === "autonomous" && execution?.browser,
    Time: new Date(run.started_at || run.created_at).toISOString(),
    Screenshot: stop?.after && location.origin + stop.after,
    Run: `${location.origin}/p/${project}/runs/${run.id}`,
  };
  return [
    `${run.title}: ${stop ? `${stop.label.toLowerCase()} ` : ""}${run.override ?? run.verdict}`,
    ...section(
      "Preconditions",
      taken.filter((step) => step.isPrecondition).map((step) => bullet(step.action)),
    ),
    ...section(
      "Steps to reproduce",
      taken
        .filter((step) => !step.isPrecondition)
        // What was done holds the values that placeholders stood for.
        .flatMap((step) => [
          `${step.number}. ${wordsOf(step)}`,
          ...(/<<|\{\{/.test(step.action) ? (step.done ?? []) : []).map((done) => `   ${bullet(done)}`),
        ]),
    ),
    ...section("Expected", unmet.length > 0 ? unmet.map(({ expected }) => expected) : [stop?.expected]),
    ...section(
      "Observed",
      unmet.length > 0 ? unmet.map(({ observed }) => observed) : [run.reason || run.override_reason],
    ),
    ...section("Console errors", taken.flatMap((step) => step.console ?? []).map(bullet)),
    ...section("Network errors", taken.flatMap((step) => step.network ?? []).map(bullet)),
    ...section(
      "Details",
      Object.entries(facts).map(([name, value]) => value && bullet(`${name}: ${value}`)),
    ),
  ].join("\n\n");
}
