import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { oneOf } from "@/app/search";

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
    path: "tasks/$task",
    validateSearch: (s): { view?: "plan" } => ({ view: oneOf(s.view, ["plan"]) }),
    remountDeps: ({ params }) => params.task,
    component: lazyRouteComponent(() => import("./TaskPage"), "TaskPage"),
  }),
] as const;
