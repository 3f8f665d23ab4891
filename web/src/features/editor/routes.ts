import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "cases/$case",
    component: lazyRouteComponent(() => import("./CasePage"), "CasePage"),
  }),
] as const;
