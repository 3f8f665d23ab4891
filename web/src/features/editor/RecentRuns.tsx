import { Text, Title } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { outcomeOf } from "@/features/executions/outcomes";
import { messageOf } from "@/ui/errors";
import { Duration, RelativeTime } from "@/ui/Time";
import { VerdictIcon } from "@/ui/Verdict";
import classes from "./editor.module.css";

export function RecentRuns({ id }: { id: string }) {
  const { project } = useProject();
  const { data, error } = $api.useQuery("get", "/api/projects/{project}/cases/{case}/runs", {
    params: { path: { project, case: id }, query: { limit: 8 } },
  });
  return (
    <section>
      <Title order={2} size="h3" mb={6}>
        Recent runs
      </Title>
      {(error || data?.total === 0) && (
        <Text size="xs" c="dimmed">
          {error ? messageOf(error) : "It has not run yet."}
        </Text>
      )}
      {data?.items.map((run) => (
        <Link
          key={run.id}
          to="/p/$project/runs/$run"
          params={{ project, run: run.id }}
          className={classes.line}
          title={run.reason}
        >
          <VerdictIcon verdict={outcomeOf(run)} size={15} />
          <Text span truncate flex={1}>
            <RelativeTime at={run.finished_at} />
            {run.data_row && `, ${run.data_row}`}
          </Text>
          <Text span size="xs" c="dimmed">
            <Duration ms={run.duration_ms} />
          </Text>
        </Link>
      ))}
    </section>
  );
}
