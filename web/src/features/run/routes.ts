import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { oneOf, whole } from "@/app/search";

export const logNames = ["console", "network", "robot"] as const;

export type LogName = (typeof logNames)[number];

/** With neither a step nor a precondition, the page chooses, and follows a run that is under way. */
export interface RunSearch {
  step?: number;
  precondition?: number;
  log?: LogName;
}

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "runs/$run",
    validateSearch: (s): RunSearch => ({
      step: whole(s.step),
      precondition: whole(s.precondition),
      log: oneOf(s.log, logNames),
    }),
    remountDeps: ({ params }) => params.run,
    component: lazyRouteComponent(() => import("./RunPage"), "RunPage"),
  }),
] as const;
