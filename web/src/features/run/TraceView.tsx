import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { type Trace, traceQuery } from "@/api/results";
import { Proposed } from "@/features/control/Proposed";
import { isUnderWay } from "@/features/executions/outcomes";
import { LivePanel } from "@/features/live/LivePanel";
import { Filmstrip } from "./Filmstrip";
import { Logs } from "./Logs";
import { Pictures } from "./Pictures";
import classes from "./run.module.css";
import { StepAccount } from "./StepAccount";
import { StepList } from "./StepList";
import { useShortcuts } from "./shortcuts";
import { counterpart, openingStep, type Step, stepsOf } from "./steps";

const from = "/p/$project/runs/$run";

/** An autonomous run, step by step. */
export function TraceView({ project, trace, steps }: { project: string; trace: Trace; steps: Step[] }) {
  const { run, last_pass: passId = "" } = trace;
  const search = useSearch({ from });
  const navigate = useNavigate({ from });
  const asked = steps.find((step) => step.number === (step.isPrecondition ? search.precondition : search.step));
  const step = asked ?? openingStep(steps, run.verdict);
  const choose = (to: Step | undefined) =>
    navigate({
      search: { log: search.log, ...(to && { [to.isPrecondition ? "precondition" : "step"]: to.number }) },
      replace: true,
    });
  const move = (by: number) => step && choose(steps[steps.indexOf(step) + by] ?? step);
  useShortcuts({ j: () => move(1), k: () => move(-1) });
  const pass = useQuery({ ...traceQuery(project, passId), enabled: !!passId }).data;
  const passed = step && pass && counterpart(step, stepsOf(project, pass));
  return (
    <>
      {/* Until the end, the live picture needs the room. */}
      {run.state === "finished" && <Filmstrip steps={steps} open={step} onOpen={choose} />}
      <div className={classes.panes}>
        <StepList
          steps={steps}
          open={step}
          onOpen={choose}
          onMove={move}
          onFollow={asked && run.state !== "finished" ? () => choose(undefined) : undefined}
        />
        <div className={classes.right}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <section className={classes.detail} aria-label={step?.label ?? "Step"} tabIndex={0}>
            {(run.state === "queued" || isUnderWay(run)) && <LivePanel project={project} run={run.id} />}
            {run.assisted && run.verdict === "passed" && <Proposed project={project} run={run.id} />}
            {step && (
              <div className={classes.step}>
                <StepAccount key={step.label} trace={trace} step={step} passed={passed} />
                <Pictures project={project} run={run} step={step} passed={passed} pass={pass?.run} />
              </div>
            )}
          </section>
          <Logs
            trace={trace}
            steps={steps}
            open={step}
            shown={search.log}
            onShow={(log) => navigate({ search: { ...search, log }, replace: true })}
            onOpen={choose}
          />
        </div>
      </div>
    </>
  );
}
