import { Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import classes from "./overview.module.css";

type Trend = Schemas["CaseTrend"];

interface Props {
  title: string;
  about: string;
  none: string;
  trends: Trend[];
  figure: (trend: Trend) => ReactNode;
}

/** A ranking of cases. Each leads to its latest run. */
export function Trends({ title, about, none, trends, figure }: Props) {
  const { project } = useProject();
  const places = new Set(trends.map(({ environment }) => environment));
  return (
    <section className={classes.card} aria-label={title}>
      <h2>
        {title} <span>· {about}</span>
      </h2>
      {trends.length === 0 ? (
        <Text c="dimmed" ta="center" m="auto" py="xl">
          {none}
        </Text>
      ) : (
        <ol className={classes.trends}>
          {trends.map((trend) => (
            <li key={trend.run_id}>
              <Link to="/p/$project/runs/$run" params={{ project, run: trend.run_id }}>
                <p>
                  <span>{trend.key}</span> {trend.title}{" "}
                  <span>{[trend.data_row, places.size > 1 && trend.environment].filter(Boolean).join(" · ")}</span>
                </p>
                {figure(trend)}
              </Link>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
