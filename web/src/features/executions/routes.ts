import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "executions",
    component: lazyRouteComponent(() => import("./ExecutionsPage"), "ExecutionsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "executions/$execution",
    component: lazyRouteComponent(() => import("./ExecutionPage"), "ExecutionPage"),
  }),
] as const;
