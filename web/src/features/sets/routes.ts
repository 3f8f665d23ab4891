import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "sets",
    component: lazyRouteComponent(() => import("./SetsPage"), "SetsPage"),
  }),
] as const;
