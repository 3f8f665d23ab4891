import { queryOptions } from "@tanstack/react-query";
import { $api, api, dataOf, type Schemas } from "./client";

export type Run = Schemas["Run"];
export type Execution = Schemas["Execution"];
export type Trace = Schemas["RunsTrace"];

const runsInPage = 5000;
/** Not every change is pushed: what a run waits for is not, nor its log. */
export const rereadMs = 5000;

export function executionQuery(project: string, execution: string) {
  return $api.queryOptions(
    "get",
    "/api/projects/{project}/executions/{execution}",
    { params: { path: { project, execution } } },
    { refetchInterval: ({ state }) => state.data?.state === "running" && rereadMs },
  );
}

/** All of an execution's runs, each at its position. */
export function runsQuery(project: string, execution: string) {
  const path = "/api/projects/{project}/executions/{execution}/runs";
  return queryOptions({
    queryKey: ["get", path, project, execution],
    async queryFn({ signal }) {
      const runs: Run[] = [];
      for (;;) {
        const query = { offset: runs.length, limit: runsInPage };
        const { items } = await dataOf(api.GET(path, { params: { path: { project, execution }, query }, signal }));
        runs.push(...items);
        if (items.length < runsInPage) return runs;
      }
    },
    // Updates keep it fresh, so going from one run to the next does not read it again.
    staleTime: 30_000,
    refetchInterval: ({ state: { data = [] } }) =>
      data.some(({ state }) => state !== "finished" && state !== "pending") && Math.max(rereadMs, data.length * 5),
  });
}

/** A manual run's steps with their values, which never change. */
export function scriptQuery(project: string, run: string) {
  return $api.queryOptions(
    "get",
    "/api/projects/{project}/runs/{run}/script",
    { params: { path: { project, run } } },
    { staleTime: "static" },
  );
}

export function traceQuery(project: string, run: string) {
  return $api.queryOptions(
    "get",
    "/api/projects/{project}/runs/{run}",
    { params: { path: { project, run } } },
    { refetchInterval: ({ state }) => !!state.data && state.data.run.state !== "finished" && rereadMs },
  );
}
