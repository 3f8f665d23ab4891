import type { Execution, Run } from "@/api/results";
import { type Outcome, outcomes } from "./routes";

export type Counts = Record<Outcome, number>;

/** A run's verdict, as overridden if it was. */
export const outcomeOf = (run: Run): Outcome => run.override ?? (isFlaky(run) ? "flaky" : run.verdict) ?? "unfinished";

export const isFlaky = (run: Run) => !!run.second_try && run.verdict === "passed";

/** The run that speaks for a case, and the case's other try. */
export type CaseRun = Run & { otherTry?: Run };

/** One run for each case. A second try takes the place of the failure, unless it ended with no word on the app. */
export function byCase(runs: Run[]): CaseRun[] {
  const seconds = new Map(runs.filter((run) => run.second_try).map((run) => [run.retry_of, run]));
  return runs
    .filter((run) => !run.second_try)
    .map((first) => {
      const second = seconds.get(first.id);
      if (!second) return first;
      const undecided = ["error", "blocked", "cancelled"].includes(outcomeOf(second));
      return undecided ? { ...first, otherTry: second } : { ...second, otherTry: first };
    });
}

export const isProblem = (run: Run) => ["failed", "error", "blocked"].includes(outcomeOf(run));

export const isUnderWay = (run: Run) => ["assigned", "running", "paused"].includes(run.state);

export function countRuns(runs: Run[]): Counts {
  const counts = { failed: 0, error: 0, blocked: 0, unfinished: 0, flaky: 0, passed: 0, cancelled: 0 };
  for (const run of runs) counts[outcomeOf(run)]++;
  return counts;
}

/** The own verdicts of each case's last try, which is all that an execution knows without its runs. */
export function countsOf(execution: Execution): Counts {
  const { total, passed, failed, blocked, errors, cancelled, flaky = 0, second_tries = 0 } = execution;
  const unfinished = total - passed - failed - blocked - errors - cancelled;
  return {
    passed: passed - flaky,
    flaky,
    failed: failed - second_tries,
    blocked,
    error: errors,
    cancelled,
    unfinished,
  };
}

/** An execution's state or, once it has finished, its gravest verdict. */
export function standingOf(execution: Execution, counts: Counts): string {
  if (execution.state !== "finished") return execution.state;
  return (
    outcomes.find((outcome) => outcome !== "passed" && outcome !== "unfinished" && counts[outcome] > 0) ?? "passed"
  );
}

export interface Problem {
  cause: string;
  first: Run;
  runs: number;
}

export const causeOf = (run: Run) => run.cause || run.override_reason || "";

/** The runs that did not pass, by cause, the commonest first. */
export function problemsOf(runs: Run[]): Problem[] {
  const problems = new Map<string, Problem>();
  for (const run of runs.filter(isProblem)) {
    const cause = causeOf(run);
    const problem = problems.get(cause) ?? { cause, first: run, runs: 0 };
    problem.runs++;
    problems.set(cause, problem);
  }
  return [...problems.values()].sort((a, b) => b.runs - a.runs);
}
