import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { text } from "@/app/search";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "schedules",
    validateSearch: (search): { open?: string } => ({ open: text(search.open) }),
    component: lazyRouteComponent(() => import("./SchedulesPage"), "SchedulesPage"),
  }),
] as const;
