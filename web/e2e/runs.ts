import { dataOf, expect, type Schemas } from "./harness";
import type { Server } from "./server";

/** Starts an execution through the API, and waits for its end. */
export async function execute(server: Server, project: string, body: Schemas["RunsOrder"]) {
  const started = server.api.POST("/api/projects/{project}/executions", { params: { path: { project } }, body });
  const { id: execution } = await dataOf(started);
  const params = { path: { project, execution } };
  const state = async () =>
    (await dataOf(server.api.GET("/api/projects/{project}/executions/{execution}", { params }))).state;
  await expect.poll(state, { timeout: 60_000, intervals: [200] }).toBe("finished");
  const { items } = await dataOf(server.api.GET("/api/projects/{project}/executions/{execution}/runs", { params }));
  return { execution, runs: items };
}

/** Stores a case in a test's own project, and runs it on the shop. */
export async function runToEnd(
  server: Server,
  project: string,
  content: Omit<Schemas["TestcaseCase"], "id">,
  order: Schemas["RunsOrder"] = {},
) {
  const body = { case: { id: "", ...content } };
  const { id } = await dataOf(
    server.api.POST("/api/projects/{project}/cases", { params: { path: { project } }, body }),
  );
  const { execution, runs } = await execute(server, project, {
    selection: { cases: [id] },
    environment: "Shop",
    ...order,
  });
  return { case: id, execution, run: runs[0] };
}
