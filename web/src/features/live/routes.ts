import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "live",
    component: lazyRouteComponent(() => import("./LivePage"), "LivePage"),
  }),
] as const;
