import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { oneOf, text } from "@/app/search";

export const executionStates = ["running", "pending", "finished"] as const;
/** In the order in which they ask for attention. */
export const outcomes = ["failed", "error", "blocked", "unfinished", "flaky", "passed", "cancelled"] as const;

export type Outcome = (typeof outcomes)[number];

export interface RunFilter {
  verdict?: Outcome;
  /** A run. Only those with its cause are shown. */
  like?: string;
  search?: string;
}

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "executions",
    validateSearch: (s): { state?: (typeof executionStates)[number] } => ({ state: oneOf(s.state, executionStates) }),
    component: lazyRouteComponent(() => import("./ExecutionsPage"), "ExecutionsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "executions/$execution",
    validateSearch: (s): RunFilter => ({
      verdict: oneOf(s.verdict, outcomes),
      like: text(s.like),
      search: text(s.search),
    }),
    remountDeps: ({ params }) => params.execution,
    component: lazyRouteComponent(() => import("./ExecutionPage"), "ExecutionPage"),
  }),
] as const;

/** The filter that each execution was left with, to which the link from one of its runs returns. */
export const lastFilters = new Map<string, RunFilter>();
