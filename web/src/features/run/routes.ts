import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "runs/$run",
    component: lazyRouteComponent(() => import("./RunPage"), "RunPage"),
  }),
] as const;
