import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dataOf, expect, expectAccessible, test } from "./harness";
import { execute } from "./runs";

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

test("a tester does a step, proves an expectation and approves, and the next run needs nobody", async ({
  page,
  server,
  project,
}) => {
  const params = { path: { project } };
  const steps = [
    { action: "Put in the usual order", expected: '"Thanks Bo 東京 Large" is shown' },
    { action: "", expected: "The parcel has begun its journey" },
  ];
  const { id } = await dataOf(
    server.api.POST("/api/projects/{project}/cases", {
      params,
      body: { case: { id: "", title: "The usual order", steps } },
    }),
  );
  const parameters = { baseUrl: `http://127.0.0.1:${(app.address() as AddressInfo).port}` };
  const order = { selection: { cases: [id] }, environment: "Shop", settings: { parameters } };
  const body = { ...order, settings: { parameters, ask_seconds: 300 } };
  const { id: execution } = await dataOf(server.api.POST("/api/projects/{project}/executions", { params, body }));
  const { items } = await dataOf(
    server.api.GET("/api/projects/{project}/executions/{execution}/runs", { params: { path: { project, execution } } }),
  );
  await page.goto(`/p/${project}/runs/${items[0]?.id}`);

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
