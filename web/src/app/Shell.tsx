import { UnstyledButton } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { Link, Outlet, useParams } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { lazy, Suspense, useEffect } from "react";
import type { Schemas } from "@/api/client";
import { useMeQuery, useProject } from "@/api/me";
import { useUpdates } from "@/api/updates";
import { withMod } from "@/ui/keys";
import { Loaded } from "@/ui/states";
import { NotFound } from "./fallbacks";
import { ProjectMenu, UserMenu } from "./menus";
import { screens } from "./screens";
import classes from "./shell.module.css";
import { writeStored } from "./stored";

const Palette = lazy(async () => ({ default: (await import("./Palette")).Palette }));

export function Shell() {
  const { project } = useProject();
  return (
    <Loaded query={useMeQuery(true)}>
      {(me) => (me.projects.some(({ id }) => id === project) ? <Frame me={me} /> : <NotFound />)}
    </Loaded>
  );
}

function Frame({ me }: { me: Schemas["Me"] }) {
  const { project } = useProject();
  useUpdates(project);
  const onRun = useParams({ strict: false, select: ({ run }) => !!run });
  const [searching, palette] = useDisclosure();
  useHotkeys([["mod+K", palette.toggle]], []);
  useEffect(() => void writeStored("project", project), [project]);
  return (
    <div className={classes.shell}>
      <nav className={classes.sidebar} aria-label="Main">
        <a href="#content" className={classes.skip}>
          Skip to the content
        </a>
        <ProjectMenu me={me} />
        <UnstyledButton className={classes.item} my={6} onClick={palette.open}>
          <Search size={16} />
          <span className={classes.label}>Go to…</span>
          <span className={classes.hint}>{withMod("K")}</span>
        </UnstyledButton>
        {screens.map(({ label, to, icon: Icon }) => (
          <Link
            key={to}
            to={to}
            params={{ project, section: undefined }}
            className={classes.item}
            data-within={(onRun && label === "Executions") || undefined}
          >
            <Icon size={16} />
            <span className={classes.label}>{label}</span>
          </Link>
        ))}
        <UserMenu me={me} />
      </nav>
      <main id="content" tabIndex={-1} className={classes.main}>
        <Outlet />
      </main>
      <Suspense>{searching && <Palette onClose={palette.close} />}</Suspense>
    </div>
  );
}
