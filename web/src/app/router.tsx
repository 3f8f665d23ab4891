import { createRoute, createRouter, redirect } from "@tanstack/react-router";
import { routes as cases } from "@/features/cases/routes";
import { routes as editor } from "@/features/editor/routes";
import { routes as executions } from "@/features/executions/routes";
import { routes as live } from "@/features/live/routes";
import { routes as overview } from "@/features/overview/routes";
import { routes as runs } from "@/features/run/routes";
import { routes as schedules } from "@/features/schedules/routes";
import { routes as sets } from "@/features/sets/routes";
import { routes as settings } from "@/features/settings/routes";
import { routes as signIn } from "@/features/sign-in/routes";
import { routes as tasks } from "@/features/tasks/routes";
import { LoadingState } from "@/ui/states";
import { Crashed, NotFound } from "./fallbacks";
import { homeRoute, projectRoute, rootRoute } from "./roots";

const projectHome = createRoute({
  getParentRoute: () => projectRoute,
  path: "/",
  beforeLoad: ({ params }) => {
    throw redirect({ to: "/p/$project/cases", params, replace: true });
  },
});

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    homeRoute,
    ...signIn,
    projectRoute.addChildren([
      projectHome,
      ...overview,
      ...cases,
      ...editor,
      ...sets,
      ...schedules,
      ...executions,
      ...runs,
      ...live,
      ...tasks,
      ...settings,
    ]),
  ]),
  defaultPreload: "intent",
  defaultPendingComponent: LoadingState,
  defaultPendingMinMs: 0,
  defaultErrorComponent: Crashed,
  defaultNotFoundComponent: NotFound,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
