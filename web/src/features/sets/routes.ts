import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "sets",
    component: lazyRouteComponent(() => import("./SetsPage"), "SetsPage"),
  }),
  createRoute({
    getParentRoute: () => projectRoute,
    path: "sets/$set",
    remountDeps: ({ params }) => params.set,
    component: lazyRouteComponent(() => import("./SetPage"), "SetPage"),
  }),
] as const;
