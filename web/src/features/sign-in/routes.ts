import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { rootRoute } from "@/app/roots";
import { text } from "@/app/search";

const validateSearch = (search: Record<string, unknown>): { next?: string; problem?: string } => ({
  next: text(search.next),
  problem: text(search.problem),
});

export const routes = [
  createRoute({
    getParentRoute: () => rootRoute,
    path: "/sign-in",
    validateSearch,
    component: lazyRouteComponent(() => import("./SignInPage"), "SignInPage"),
  }),
  createRoute({
    getParentRoute: () => rootRoute,
    path: "/link",
    validateSearch,
    component: lazyRouteComponent(() => import("./LinkPage"), "LinkPage"),
  }),
  createRoute({
    getParentRoute: () => rootRoute,
    path: "/account",
    component: lazyRouteComponent(() => import("./AccountPage"), "AccountPage"),
  }),
  createRoute({
    getParentRoute: () => rootRoute,
    path: "/new-project",
    component: lazyRouteComponent(() => import("./NewProjectPage"), "NewProjectPage"),
  }),
] as const;
