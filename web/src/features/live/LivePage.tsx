import { Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { MonitorPlay } from "lucide-react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { type Run, rereadMs } from "@/api/results";
import { RunVerdict } from "@/features/executions/parts";
import { count } from "@/ui/format";
import { PageBody, PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import classes from "./live.module.css";
import { Player } from "./Player";
import { useLive } from "./useLive";

/** As many videos as a laptop decodes with ease. */
const limit = 12;

/** The wall of the runs that are under way. */
export function LivePage() {
  const { project } = useProject();
  const query = $api.useQuery(
    "get",
    "/api/projects/{project}/runs",
    { params: { path: { project }, query: { limit } } },
    { refetchInterval: rereadMs },
  );
  const total = query.data?.total ?? 0;
  const shown = total > limit ? `The first ${limit} of ${count(total, "run")}` : count(total, "run");
  return (
    <>
      <PageHeader title="Live" beside={total > 0 && <Text c="dimmed">{shown}</Text>} />
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState
              icon={MonitorPlay}
              title="Nothing is running"
              text="Runs appear here as they start. One may be over in a second: give it a pace to follow it by eye."
            />
          ) : (
            <PageBody>
              <ul className={classes.wall}>
                {items.map((run) => (
                  <Tile key={run.id} project={project} run={run} />
                ))}
              </ul>
            </PageBody>
          )
        }
      </Loaded>
    </>
  );
}

function Tile({ project, run }: { project: string; run: Run }) {
  const live = useLive(project, run.id);
  const step = `Step ${Math.min(run.steps_done + 1, run.steps)} of ${run.steps}`;
  const remark = live.controller ? `${live.controller} is in control` : run.need && `Needs a person: ${run.need}`;
  return (
    <li className={classes.tile}>
      <Player live={live} />
      <div className={classes.caption}>
        <Link to="/p/$project/runs/$run" params={{ project, run: run.id }}>
          {run.case_key} {run.title}
        </Link>
        <RunVerdict run={run} />
      </div>
      <Text c="dimmed" size="xs" truncate>
        {[step, run.robot, remark].filter(Boolean).join(" · ")}
      </Text>
    </li>
  );
}
