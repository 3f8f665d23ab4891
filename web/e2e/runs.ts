import type { Page } from "@playwright/test";
import { dataOf, expect, type Schemas } from "./harness";
import type { Server } from "./server";

/** A step that passes on the shop, and a precondition for the pages behind its sign-in. */
export const welcome = { action: "Open the app", expected: 'The heading is "Welcome back"' };
export const signedIn = "Logged in as <<credential:shopper>>";

/** Settings for a run that is meant to fail, which waits out its timeout. */
export const impatient = { step_timeout_ms: 3000 };

export const rowOf = (page: Page, text: string) => page.getByRole("main").getByRole("row").filter({ hasText: text });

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

/** Stores a case in a test's own project, and returns its ID. */
export async function addCase(server: Server, project: string, content: Omit<Schemas["TestcaseCase"], "id">) {
  const body = { case: { id: "", ...content } };
  return (await dataOf(server.api.POST("/api/projects/{project}/cases", { params: { path: { project } }, body }))).id;
}

/** Stores a case in a test's own project, and runs it on the shop. */
export async function runToEnd(
  server: Server,
  project: string,
  content: Omit<Schemas["TestcaseCase"], "id">,
  order: Schemas["RunsOrder"] = {},
) {
  const id = await addCase(server, project, content);
  const { execution, runs } = await execute(server, project, {
    selection: { cases: [id] },
    environment: "Shop",
    ...order,
  });
  return { case: id, execution, run: runs[0] };
}
