import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { text, whole } from "@/app/search";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    // The case "new" is one that has not been saved yet.
    path: "cases/$case",
    validateSearch: (given): { folder?: string; version?: number } => ({
      folder: text(given.folder),
      version: whole(given.version),
    }),
    component: lazyRouteComponent(() => import("./CasePage"), "CasePage"),
  }),
] as const;
