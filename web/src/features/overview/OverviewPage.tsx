import { Button, Group, Table } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ChartNoAxesColumn } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Chip } from "@/features/executions/parts";
import { formatNumber } from "@/ui/format";
import { ButtonLink } from "@/ui/links";
import { PageBody, PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { Duration } from "@/ui/Time";
import { VerdictIcon } from "@/ui/Verdict";
import { Chart } from "./Chart";
import { formatDay, measuresFor, reading } from "./measures";
import classes from "./overview.module.css";
import { periods } from "./routes";
import { Trends } from "./Trends";

const from = "/p/$project/overview";

type Overview = Schemas["Overview"];

export function OverviewPage() {
  const { project } = useProject();
  const { days = 30, table } = useSearch({ from });
  const navigate = useNavigate({ from });
  const query = $api.useQuery(
    "get",
    "/api/projects/{project}/overview",
    { params: { path: { project }, query: { days, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone } } },
    { placeholderData: keepPreviousData },
  );
  return (
    <>
      <PageHeader title="Overview">
        <Group gap={4}>
          {periods.map((period) => (
            <Chip key={period} pressed={period === days} onClick={() => navigate({ search: { days: period, table } })}>
              {period} days
            </Chip>
          ))}
        </Group>
        {!!query.data?.total.runs && (
          <Button variant="default" onClick={() => navigate({ search: { days, table: !table || undefined } })}>
            {table ? "Show as charts" : "Show as a table"}
          </Button>
        )}
      </PageHeader>
      <Loaded query={query}>
        {(overview) =>
          overview.total.runs === 0 ? (
            <EmptyState
              icon={ChartNoAxesColumn}
              title={`No runs in the last ${days} days`}
              text="Once cases have run, this shows how often they pass, how long they take and what the model costs."
            >
              <ButtonLink variant="default" to="/p/$project/cases" params={{ project }}>
                Go to the cases
              </ButtonLink>
            </EmptyState>
          ) : (
            <PageBody width={1400}>
              {table ? <Days overview={overview} /> : <Charts overview={overview} />}
              <Rankings overview={overview} />
            </PageBody>
          )
        }
      </Loaded>
    </>
  );
}

function Charts({ overview }: { overview: Overview }) {
  return (
    <div className={classes.charts}>
      {measuresFor(overview.total).map((measure) => (
        <Chart key={measure.name} measure={measure} overview={overview} />
      ))}
    </div>
  );
}

function Days({ overview: { days, total } }: { overview: Overview }) {
  const measures = measuresFor(total);
  const row = (name: string, t: Schemas["Totals"]) => [
    name,
    ...[t.passed, t.failed, t.blocked, t.errors].map(formatNumber),
    ...measures.map((measure) => reading(measure, t)),
  ];
  const head = ["Day", "Passed", "Failed", "Blocked", "Errors", ...measures.map(({ name }) => name)];
  const body = days.filter(({ runs }) => runs > 0).map((day) => row(formatDay(day.date), day));
  return (
    <div className={classes.card}>
      <Table aria-label="Runs by day" tabularNums data={{ head, body: body.reverse(), foot: row("All", total) }} />
    </div>
  );
}

function Rankings({ overview: { flaky, slowest } }: { overview: Overview }) {
  const longest = slowest[0]?.duration_ms || 1;
  return (
    <div className={classes.rankings}>
      <Trends
        title="Flaky cases"
        about="their last verdicts"
        none="No case has gone back and forth between passing and failing."
        trends={flaky}
        figure={({ verdicts }) => (
          <Group gap={2} wrap="nowrap">
            {verdicts.map((verdict, place) => (
              <VerdictIcon key={place} verdict={verdict} size={14} />
            ))}
          </Group>
        )}
      />
      <Trends
        title="Slowest cases"
        about="their latest run"
        none="No robot has taken a case to a pass or a failure."
        trends={slowest}
        figure={({ duration_ms: ms }) => (
          <div className={classes.length}>
            <i style={{ width: `${(100 * ms) / longest}%` }} />
            <Duration ms={ms} />
          </div>
        )}
      />
    </div>
  );
}
