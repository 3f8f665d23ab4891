import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dataOf, expect, expectAccessible, type Schemas, test } from "./harness";
import { execute } from "./runs";
import type { Server } from "./server";

/** Each child of the body is a row of 60 pixels. */
const form = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
  <style>body{margin:0} body>*{display:block;box-sizing:border-box;width:700px;height:60px;margin:0;font:28px sans-serif}</style>
  <body><input aria-label="Name" placeholder="Name"><select aria-label="Size"><option>Small<option disabled>Medium<option>Large</select>
  <button onclick="const [name, size, , said, status] = document.body.children
    if (confirm('Send the order?')) { said.textContent = 'Thanks ' + name.value + ' ' + size.value; status.textContent = 'Status: Shipped' }">Order</button>
  <p></p><p>Status: Draft</p>`;

const app = createServer((_, reply) => reply.setHeader("Content-Type", "text/html").end(form));
test.beforeAll(() => once(app.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => app.close().closeAllConnections());

/** Stores a case and starts it on the form. The order repeats it without the settings. */
async function start(
  server: Server,
  project: string,
  steps: Schemas["TestcaseCase"]["steps"],
  settings: Schemas["RunsOrder"]["settings"],
) {
  const params = { path: { project } };
  const { id } = await dataOf(
    server.api.POST("/api/projects/{project}/cases", {
      params,
      body: { case: { id: "", title: "The usual order", steps } },
    }),
  );
  const parameters = { baseUrl: `http://127.0.0.1:${(app.address() as AddressInfo).port}` };
  const order = { selection: { cases: [id] }, environment: "Shop", settings: { parameters } };
  const body = { ...order, settings: { parameters, ...settings } };
  const { id: execution } = await dataOf(server.api.POST("/api/projects/{project}/executions", { params, body }));
  const { items } = await dataOf(
    server.api.GET("/api/projects/{project}/executions/{execution}/runs", { params: { path: { project, execution } } }),
  );
  return { url: `/p/${project}/runs/${items[0]?.id}`, order };
}

test("a tester pauses a paced run and steps through it, and a viewer only watches", async ({
  page,
  server,
  project,
  signInAs,
}) => {
  const steps = [{ action: 'Type "Bo" into "Name"' }, { action: "Wait 300 seconds", expected: "Status is Draft" }];
  const { url } = await start(server, project, steps, { pace_ms: 3000 });
  await page.goto(url);
  const control = page.getByRole("region", { name: "Live picture and control" });
  await control.getByRole("button", { name: "Pause" }).click();
  await expect(control).toContainText("Goes on by itself in");
  await expectAccessible(page, "control-paused");
  await control.getByRole("button", { name: "One step" }).click();
  await expect(page.getByRole("img", { name: "Passed" }).first()).toBeVisible();

  await signInAs("viewer", project);
  await page.reload();
  await expect(control).toContainText(/Paused|Testhand is in control/);
  await expect(control.getByRole("button")).toHaveCount(0);
  await signInAs("tester", project);
  await page.reload();
  await control.getByRole("button", { name: "Take control" }).click();
  await expect(control).toContainText("You are in control");
  await page.getByRole("button", { name: "Cancel run" }).click();
  await expect(control).toBeHidden();
});

test("a tester does a step, proves an expectation and approves, and the next run needs nobody", async ({
  page,
  server,
  project,
}) => {
  const steps = [
    { action: "Put in the usual order", expected: '"Thanks Bo 東京 Large" is shown' },
    { action: "", expected: "The parcel has begun its journey" },
  ];
  const { url, order } = await start(server, project, steps, { ask_seconds: 300 });
  await page.goto(url);

  const control = page.getByRole("region", { name: "Live picture and control" });
  const press = (name: string) => control.getByRole("button", { name, exact: true }).click();
  const keyboard = page.getByLabel("Keyboard of the run's browser");
  const clickRow = async (row: number) => {
    const surface = keyboard.locator("..");
    const { width = 0, height = 0 } = (await surface.boundingBox()) ?? {};
    await surface.click({ position: { x: (width * 100) / 1280, y: (height * (60 * row + 30)) / 720 } });
  };
  await expect(control.getByRole("alert")).toContainText("Put in the usual order");
  await expectAccessible(page, "control-question");
  await press("Take control");
  await expect(keyboard).toBeFocused();
  await page.keyboard.press("Shift+Escape");
  await expect(control.getByRole("button", { name: "Hand back" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(control).toContainText("Nothing was done on the page");

  await press("Take control");
  await clickRow(0);
  await press("Type credential");
  await page.getByRole("menuitem", { name: "shopper: password" }).click();
  await expect(control).toContainText("was not typed");
  await expect(keyboard).toBeFocused();
  await page.keyboard.type("Bo ");
  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "とうきょう", selectionStart: 5, selectionEnd: 5 });
  await method.send("Input.insertText", { text: "東京" });
  await clickRow(1);
  await expect(control.getByRole("button", { name: "Medium" })).toBeDisabled();
  await expectAccessible(page, "control-list");
  await press("Large");
  await expect(control.getByRole("dialog")).toBeHidden();
  await clickRow(2);
  await expect(control.getByRole("dialog")).toContainText("Send the order?");
  await press("OK");
  await press("Hand back");

  await expect(control.getByRole("alert")).toContainText("The parcel has begun its journey");
  await press("Take control");
  await clickRow(4);
  const proof = control.getByRole("button", { name: /Shipped/ }).first();
  await expect(proof).toBeVisible();
  await expectAccessible(page, "control-proof");
  await proof.click();

  await expect(page.getByText('Select "Large" in the "Size" dropdown')).toBeVisible();
  await expectAccessible(page, "control-proposal");
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("Approved.")).toBeVisible();
  const [alone] = (await execute(server, project, order)).runs;
  expect([alone?.verdict, !!alone?.assisted]).toEqual(["passed", false]);
});
