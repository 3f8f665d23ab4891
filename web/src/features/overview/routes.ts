import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";

export const periods = [7, 30, 90] as const;

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "overview",
    validateSearch: (s): { days?: number; table?: true } => ({
      days: periods.find((days) => days === s.days),
      table: s.table === true || undefined,
    }),
    component: lazyRouteComponent(() => import("./OverviewPage"), "OverviewPage"),
  }),
] as const;
