import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { oneOf, text } from "@/app/search";

export const lastVerdicts = ["passed", "failed", "blocked", "error", "none"] as const;
export const sortKeys = ["key", "title", "folder", "priority", "updated"] as const;

export interface CaseSearch {
  search?: string;
  folder?: string;
  tag?: string;
  priority?: string;
  last_verdict?: (typeof lastVerdicts)[number];
  sort?: (typeof sortKeys)[number];
  descending?: true;
}

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "cases",
    validateSearch: (given): CaseSearch => ({
      search: text(given.search),
      folder: text(given.folder),
      tag: text(given.tag),
      priority: text(given.priority),
      last_verdict: oneOf(given.last_verdict, lastVerdicts),
      sort: oneOf(given.sort, sortKeys),
      descending: given.descending === true || undefined,
    }),
    component: lazyRouteComponent(() => import("./CasesPage"), "CasesPage"),
  }),
] as const;
