import { Button, Text, Title } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api } from "@/api/client";
import { formatCost } from "@/features/executions/spending";
import { formatMoment, formatNumber } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { PageSource } from "./PageSource";
import { FactList, Shot } from "./parts";
import { type Task, useInTask } from "./queries";
import classes from "./tasks.module.css";

const page = 50;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

export function Facts({ task }: { task: Task }) {
  const ended = task.finished_at ?? (task.status === "review" ? task.updated_at : undefined);
  const facts = {
    "Asked by": task.created_by,
    Started: task.started_at && formatMoment(task.started_at),
    Ended: ended && formatMoment(ended),
    "Model calls": task.model_calls && formatNumber(task.model_calls),
    Cost: task.cost && formatCost(task.cost),
  };
  return <FactList facts={facts} />;
}

/** What a task's agent has done, the latest first. */
export function Activity({ task }: { task: Task }) {
  const [limit, setLimit] = useState(page);
  const { path } = useInTask(task.id).params;
  const query = $api.useQuery(
    "get",
    "/api/projects/{project}/tasks/{task}/activity",
    { params: { path, query: { limit } } },
    { placeholderData: keepPreviousData },
  );
  return (
    <>
      <Title order={2} size="h3">
        Activity
      </Title>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={classes.messages} tabIndex={0}>
        <Loaded query={query}>
          {({ items, total }) => (
            <>
              {total === 0 && <Text c="dimmed">Nothing yet.</Text>}
              <ol className={classes.activity}>
                {items.map(({ number, text, details, url, at, screenshot, source }) => (
                  <li key={number}>
                    <div>
                      {text}
                      {details?.map((line) => (
                        <p key={line}>{line}</p>
                      ))}
                      <footer>
                        <time dateTime={new Date(at).toISOString()} title={url}>
                          {clock.format(at)}
                        </time>{" "}
                        <PageSource path={source} />
                      </footer>
                    </div>
                    <Shot path={screenshot} of={text} />
                  </li>
                ))}
              </ol>
              {items.length < total && (
                <Button variant="default" size="xs" flex="none" onClick={() => setLimit(Math.min(limit * 2, 5000))}>
                  Show earlier
                </Button>
              )}
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
