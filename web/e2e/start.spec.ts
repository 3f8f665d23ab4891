import { dataOf, expect, expectAccessible, test } from "./harness";
import { addCase, rowOf, signedIn, welcome } from "./runs";

test("a newcomer is asked for the address and the credential, and sees the run pass", async ({
  page,
  server,
  demo,
}) => {
  const { id: project } = await dataOf(server.api.POST("/api/projects", { body: { name: "Newcomers" } }));
  await addCase(server, project, {
    title: "Search",
    preconditions: ["Logged in as <<credential:clerk>>"],
    steps: [
      { action: 'Enter <<product>> in the "Search products" field and press Enter', expected: '"Travel Mug" is shown' },
    ],
  });
  await page.goto(`/p/${project}/executions`);
  await page.getByRole("button", { name: "Run all cases" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Where is the app?")).toBeFocused();
  await expect(dialog).toContainText("The credential “clerk” is missing");
  await page.keyboard.type(new URL(demo.shop).host);
  await dialog.getByLabel("product", { exact: true }).fill("mug");
  await dialog.getByLabel("Name of the environment").fill("Staging");
  await expectAccessible(page, "start-missing");

  await dialog.getByRole("button", { name: "Add the credential clerk" }).click();
  await expect(dialog.getByLabel("Where it may be typed")).toHaveValue(demo.shop);
  await expect(dialog.getByLabel("User name")).toBeFocused();
  await page.keyboard.type("shopper");
  await dialog.getByLabel("Password", { exact: true }).fill(server.shopPassword);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog.getByLabel("Environment", { exact: true })).toContainText("Staging");
  await expect(dialog).not.toContainText("is missing");
  await dialog.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("button", { name: "Run again" })).toBeVisible();
  await expect(page.getByRole("region", { name: /^Step \d/ })).toContainText("Passed");
  const [kept] = await dataOf(
    server.api.GET("/api/projects/{project}/environments", { params: { path: { project } } }),
  );
  expect(kept?.settings?.parameters).toEqual({ baseUrl: new URL(demo.shop).host, product: "mug" });
});

test("runs say what they wait for, and can be started later and cancelled", async ({ page, server, project }) => {
  for (const title of ["First", "Second", "Third"]) await addCase(server, project, { title, steps: [welcome] });
  const params = { path: { project } };
  await server.api.POST("/api/projects/{project}/environments", {
    params,
    body: {
      id: "",
      updated_at: 0,
      name: "Windows",
      settings: { pool: "windows", parameters: { baseUrl: server.url } },
    },
  });
  await page.goto(`/p/${project}/executions`);
  await page.getByRole("button", { name: "Run all cases" }).click();
  const dialog = page.getByRole("dialog", { name: "Run 3 cases" });
  await dialog.getByLabel("Environment").selectOption("Windows");
  await expect(dialog).toContainText("No robot of the pool “windows” is online");
  await dialog.getByText("Cases to run by hand").click();
  await dialog.getByRole("checkbox", { name: "Third" }).check();
  await expectAccessible(page, "start");
  await dialog.getByText("Parameters and more settings").click();
  await dialog.getByLabel("Keep a video").selectOption("Never");
  await expectAccessible(page, "start-more");
  await dialog.getByRole("button", { name: "Start later" }).click();

  await expect(rowOf(page, "First")).toContainText("Waiting for the execution to be started");
  await expectAccessible(page, "execution-pending");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await expect(rowOf(page, "First")).toContainText('none is online in the pool "windows"');
  await expect(rowOf(page, "Third")).toContainText(/Waiting for a person.*Manual/);
  await page.getByRole("button", { name: "Cancel First" }).click();
  await expect(rowOf(page, "First")).toContainText("Cancelled");
  await expect(rowOf(page, "Second")).toContainText("Queued");
  await expectAccessible(page, "execution-queued");
  await page.getByRole("button", { name: "Cancel all" }).click();
  await page.getByRole("button", { name: "Cancel the runs" }).click();
  await expect(page.getByRole("button", { name: "Cancelled 3" })).toBeVisible();

  await page.getByRole("main").getByRole("link", { name: "Executions" }).click();
  await page.getByRole("button", { name: "Run all cases" }).click();
  await expect(dialog.getByLabel("Environment").locator(":checked"), "the last choice").toHaveText("Windows");
});

test("Enter starts a run, whose page follows it until it is cancelled", async ({ page, server, project }) => {
  const never = { action: 'Click the "Cart" link', expected: '"A text that never comes" is shown' };
  await addCase(server, project, {
    title: "Endless",
    preconditions: [signedIn],
    steps: [{ expected: '"Desk Lamp" is shown' }, never],
  });
  const params = { path: { project } };
  const stored = await dataOf(server.api.GET("/api/projects/{project}", { params }));
  await server.api.PUT("/api/projects/{project}", {
    params,
    body: { ...stored, settings: { ...stored.settings, step_timeout_ms: 300_000 } },
  });
  await page.goto(`/p/${project}/executions`);
  await page.getByRole("button", { name: "Run all cases" }).press("Enter");
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Step 1" })).toContainText("Passed");
  await expectAccessible(page, "run-running");
  await page.getByRole("button", { name: "Cancel run" }).click();
  await expect(page.getByRole("region", { name: "Step 2" })).toContainText("Cancelled");
});

test("a set is made of picked cases or by a filter, and runs in its order", async ({ page, server, project }) => {
  for (const title of ["Apples", "Pears", "Plums"])
    await addCase(server, project, { title, tags: title === "Apples" ? [] : ["smoke"], steps: [welcome] });
  const dialog = page.getByRole("dialog");
  const titles = page.getByRole("main").getByRole("grid").getByRole("link");
  await page.goto(`/p/${project}/sets`);
  await page.getByRole("button", { name: "New set" }).click();
  await dialog.getByLabel("Name").fill("Smoke");
  await dialog.getByLabel("All that match a filter").check();
  await dialog.getByRole("combobox", { name: "With all these tags" }).click();
  await page.getByRole("option", { name: "smoke" }).click();
  await dialog.getByLabel("Name").click();
  await expect(dialog).toContainText("That is 2 cases now.");
  await expectAccessible(page, "set-dialog");
  await dialog.getByRole("button", { name: "Create" }).click();
  await expect(titles).toHaveText(["Pears", "Plums"]);

  await page.getByRole("main").getByRole("link", { name: "Sets" }).click();
  await page.getByRole("button", { name: "New set" }).click();
  await dialog.getByLabel("Name").fill("Release");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Add cases" }).click();
  await dialog.getByRole("checkbox", { name: "All cases" }).click();
  await expectAccessible(page, "set-add");
  await dialog.getByRole("button", { name: "Add 3 cases" }).click();
  await rowOf(page, "Pears").getByRole("button", { name: "out of the set" }).click();
  await expect(titles).toHaveText(["Apples", "Plums"]);
  await rowOf(page, "Plums")
    .getByRole("button", { name: /Move .* up/ })
    .click();
  await expect(titles).toHaveText(["Plums", "Apples"]);
  await rowOf(page, "Apples").getByRole("checkbox").click();
  await expect(rowOf(page, "Apples").getByRole("checkbox")).toBeChecked();
  await expectAccessible(page, "set");

  await page.getByRole("main").getByRole("link", { name: "Sets" }).click();
  await expect(rowOf(page, "Smoke")).toContainText("All cases tagged smoke2");
  await expectAccessible(page, "sets");
  await page.getByRole("button", { name: "Run Release" }).click();
  await dialog.getByRole("button", { name: "Run", exact: true }).click();
  await expect(rowOf(page, "Plums")).toContainText("Passed");
  await expect(titles).toHaveText([/Plums/, /Apples/]);
  await expect(rowOf(page, "Apples")).toContainText("Manual");
});

test("one click does not start cases whose credential is missing", async ({ page, server, project }) => {
  await addCase(server, project, {
    title: "Stock",
    preconditions: ["Logged in as <<credential:keeper>>"],
    steps: [welcome],
  });
  await page.goto(`/p/${project}/cases`);
  await page.getByRole("button", { name: /^Run all/ }).click();
  await expect(page.getByRole("dialog")).toContainText("The credential “keeper” is missing");
});
