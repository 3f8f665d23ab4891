import { createRootRoute, createRoute, Outlet } from "@tanstack/react-router";
import { ConfirmProvider } from "@/ui/confirm";
import { ConnectionBanner } from "./ConnectionBanner";
import { Home } from "./Home";
import { Shell } from "./Shell";
import classes from "./shell.module.css";

export const rootRoute = createRootRoute({
  component: () => (
    <ConfirmProvider>
      <div className={classes.window}>
        <ConnectionBanner />
        <Outlet />
      </div>
    </ConfirmProvider>
  ),
});

export const homeRoute = createRoute({ getParentRoute: () => rootRoute, path: "/", component: Home });

export const projectRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/p/$project",
  component: Shell,
  // Nothing that was typed or picked in one project carries over to the next.
  remountDeps: ({ params }) => params.project,
});
