import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, expectAccessible, test } from "./harness";
import { addCase, rowOf } from "./runs";

test("a set is scheduled, and a case that passes its second try is flaky, on the screens and in a webhook", async ({
  page,
  server,
  project,
}) => {
  // The app under test, which is wrong only once, and the webhook's receiver.
  const titles: string[] = [];
  let visits = 0;
  const site = createServer(async (request, response) => {
    if (request.url === "/hook") titles.push(((await json(request)) as { title: string }).title);
    response.setHeader("Content-Type", "text/html");
    response.end((request.url === "/" && `<h1>${visits++ ? "Open" : "Closed"}</h1>`) || "");
  });
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  const address = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  const params = { path: { project } };
  const named = { id: "", updated_at: 0 };
  const settings = { parameters: { baseUrl: address }, step_timeout_ms: 2000 };
  await server.api.POST("/api/projects/{project}/environments", {
    params,
    body: { ...named, name: "Staging", settings },
  });
  await addCase(server, project, {
    title: "The shop is open",
    steps: [{ action: "Open the app", expected: 'The heading is "Open"' }],
  });
  await server.api.POST("/api/projects/{project}/sets", {
    params,
    body: { ...named, name: "Regression", selection: { filter: {} }, environment: "Staging" },
  });
  const dialog = page.getByRole("dialog");
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();

  await page.goto(`/p/${project}/schedules?open=new`);
  await dialog.getByLabel("Repeat").selectOption("Custom (cron)");
  await dialog.getByLabel("Minute, hour").fill("every night");
  await expect(dialog.getByLabel("Next times")).toContainText("Write minute, hour");
  await dialog.getByLabel("Repeat").selectOption("Once a week");
  await dialog.getByLabel("Time", { exact: true }).fill("03:30");
  await dialog.getByRole("combobox", { name: "Time zone" }).fill("Tokyo");
  await page.getByRole("option", { name: "Asia/Tokyo" }).click();
  await expect(dialog.getByText(/^Mon.*03:30$/)).toHaveCount(5);
  await expectAccessible(page, "schedule-dialog");
  await press("Save");
  await expect(rowOf(page, "Regression")).toContainText("Every Monday at 03:30");
  await press("Pause Regression");
  await expect(rowOf(page, "Regression")).toContainText("Paused");

  await page.goto(`/p/${project}/settings/webhook-hosts?open=new`);
  await dialog.getByRole("textbox", { name: "Host" }).fill(address);
  await press("Allow");
  await expect(page.getByRole("listitem")).toContainText(address);
  await page.getByRole("link", { name: "Notifications" }).click();
  await press("New destination");
  await dialog.getByLabel("Name").fill("Build monitor");
  await dialog.getByLabel("Send by").selectOption("Webhook");
  await dialog.getByLabel("URL").fill(`${address}/hook`);
  await dialog.getByLabel("Secret").fill("a secret that is long enough");
  await expectAccessible(page, "destination-dialog");
  await press("Save");
  await press("Send a test to Build monitor");
  await expect(page.getByRole("listitem")).toContainText("Sent");

  await page.getByRole("link", { name: "Sets", exact: true }).click();
  await press("Run Regression");
  await dialog.getByLabel("Give failures a second try").check();
  await press("Run");
  await expect(rowOf(page, "The shop is open")).toContainText(/Flaky.*The first try failed/);
  await expectAccessible(page, "flaky-execution");
  await page.getByRole("link", { name: "The shop is open" }).click();
  await page.getByRole("link", { name: "See the first try" }).click();
  await expect(page.getByText("it failed here, and passed its second try")).toBeVisible();
  await page.getByRole("link", { name: "Executions" }).click();
  await expect(rowOf(page, "Regression")).toContainText(/Flaky.*0 of 1/);
  await expect.poll(() => titles).toEqual(["A test of Build monitor", "#1 Regression: 1 flaky"]);
  await page.getByRole("link", { name: "Cases", exact: true }).click();
  await expect(rowOf(page, "The shop is open").getByRole("img", { name: "Flaky" })).toBeVisible();
  await expectAccessible(page, "flaky-case");
});
