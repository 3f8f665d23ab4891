import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { projectRoute } from "@/app/roots";
import { text } from "@/app/search";

export const routes = [
  createRoute({
    getParentRoute: () => projectRoute,
    path: "settings/{-$section}",
    validateSearch: (search): { open?: string; name?: string; folder?: string } => ({
      open: text(search.open),
      name: text(search.name),
      folder: text(search.folder),
    }),
    component: lazyRouteComponent(() => import("./SettingsPage"), "SettingsPage"),
  }),
] as const;
