import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import type { Trace } from "@/api/results";
import { Labels } from "@/features/executions/parts";
import { count, formatNumber } from "@/ui/format";
import { lookOf, VerdictBadge, VerdictIcon } from "@/ui/Verdict";
import classes from "./account.module.css";
import { ProposedEdit } from "./ProposedEdit";
import { Remedies } from "./Remedies";
import { type Step, wordsOf } from "./steps";
import { Violation } from "./Violation";

const deciders: Record<string, string> = {
  interpreter: "Read as written",
  recipe: "Replayed from a recipe",
  model: "Worked out by the model",
  person: "Done by a person",
};

const untold: Record<string, string> = {
  "": "This step has not begun.",
  running: "This step is under way.",
  paused: "The run is paused at this step.",
  skipped: "This step was not carried out, because the run had stopped.",
};

const unmetFirst = (checks: Schemas["RunEvidence"][]) =>
  [...checks].sort((a, b) => Number(a.verdict === "passed") - Number(b.verdict === "passed"));

/** What a step did and saw. `passed` is the same step in the last passing run. */
export function StepAccount({ trace, step, passed }: { trace: Trace; step: Step; passed: Step | undefined }) {
  const parts = step.isPrecondition ? undefined : trace.case.called?.[step.number - 1];
  const data = !step.isPrecondition && trace.case.case.steps[step.number - 1]?.data;
  const blocked = step.verdict === "blocked";
  const tokens = (step.input_tokens ?? 0) + (step.output_tokens ?? 0);
  return (
    <div className={classes.account}>
      <header>
        <Group gap={8}>
          <h2>{step.label}</h2>
          <VerdictBadge verdict={step.standing} />
          <Labels of={step} />
          <Text c="dimmed" size="xs" ml="auto">
            {!(blocked && step.decided_by === "interpreter") && deciders[step.decided_by]}
          </Text>
        </Group>
        <p className={classes.words}>{wordsOf(step)}</p>
        {data && <p>Test data: {data}</p>}
        {step.action && step.expected && !step.evidence && <p>Expected: {step.expected}</p>}
      </header>
      {step.reason ? (
        <p className={classes.reason} data-tone={lookOf(step.verdict).tone}>
          {step.reason}
        </p>
      ) : (
        untold[step.standing] && (
          <Text c="dimmed">
            {step.standing === "paused" && trace.run.need ? trace.run.need : untold[step.standing]}
          </Text>
        )
      )}
      {step.proposed_edit && <ProposedEdit trace={trace} step={step} />}
      {(blocked || step.verdict === "failed") && <Remedies trace={trace} step={step} />}
      {step.evidence && (
        <Part heading="What was checked">
          {unmetFirst(step.evidence).map((evidence, place) => (
            <Check
              key={place}
              evidence={evidence}
              earlier={passed?.evidence?.find(({ check }) => check === evidence.check)}
            />
          ))}
        </Part>
      )}
      <Lines heading="What was done" lines={step.done} />
      <Lines
        heading="The component’s steps"
        lines={parts?.map(({ action, expected }) => [action, expected].filter(Boolean).join(" → "))}
      />
      <Lines heading="The model’s reasoning" lines={step.reasoning} />
      {step.model_calls > 0 && (
        <Text c="dimmed" size="xs">
          {count(step.model_calls, "model call")}
          {tokens > 0 && `, ${formatNumber(tokens)} tokens`}
        </Text>
      )}
    </div>
  );
}

function Part({ heading, children }: { heading: string; children: ReactNode }) {
  return (
    <div className={classes.part}>
      <h3>{heading}</h3>
      {children}
    </div>
  );
}

function Lines({ heading, lines }: { heading: string; lines: string[] | undefined }) {
  if (!lines?.length) return null;
  return (
    <Part heading={heading}>
      <ul>
        {lines.map((line, place) => (
          <li key={place}>{line}</li>
        ))}
      </ul>
    </Part>
  );
}

function Check({
  evidence,
  earlier,
}: {
  evidence: Schemas["RunEvidence"];
  earlier: Schemas["RunEvidence"] | undefined;
}) {
  const held = evidence.verdict === "passed";
  return (
    <div className={classes.check} data-tone={lookOf(evidence.verdict).tone}>
      <div>
        <VerdictIcon verdict={evidence.verdict} size={15} />
        <span>{evidence.check}</span>
        <Labels of={evidence} />
      </div>
      <dl>
        <dt>Expected</dt>
        <dd>{evidence.expected}</dd>
        <dt>Observed</dt>
        <dd className={held ? undefined : classes.unmet}>{evidence.observed}</dd>
        {evidence.element && (
          <>
            <dt>Where</dt>
            <dd>{evidence.element}</dd>
          </>
        )}
        {earlier && !held && (
          <>
            <dt>Last pass</dt>
            <dd>{earlier.observed}</dd>
          </>
        )}
      </dl>
      {evidence.violations?.map((violation) => (
        <Violation key={violation.rule} violation={violation} />
      ))}
    </div>
  );
}
