import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { oneOf, whole } from "@/app/search";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "tasks",
    component: lazyRouteComponent(() => import("./TasksPage"), "TasksPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "tasks/new",
    component: lazyRouteComponent(() => import("./NewTaskPage"), "NewTaskPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "tasks/explore",
    validateSearch: (s): { step?: number } => ({ step: whole(s.step) }),
    component: lazyRouteComponent(() => import("@/features/explore/WizardPage"), "WizardPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "tasks/$task",
    validateSearch: (s): { view?: "plan" | "map" } => ({ view: oneOf(s.view, ["plan", "map"]) }),
    remountDeps: ({ params }) => params.task,
    component: lazyRouteComponent(() => import("./TaskPage"), "TaskPage"),
  }),
] as const;
