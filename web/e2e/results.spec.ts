import { readFile } from "node:fs/promises";
import { dataOf, expect, expectAccessible, test } from "./harness";
import { addCase, execute, impatient, rowOf, runToEnd, signedIn, welcome } from "./runs";

test("a failure is explained, compared with the last pass, reported and overridden", async ({
  page,
  context,
  server,
  project,
}) => {
  const steps = [
    { action: 'Click "Add to cart" for "Stoneware Mug"' },
    { action: 'Click the "Cart" link', expected: 'The heading is "Your cart"' },
    {
      action: 'Select "<<quantity>>" from the "Quantity" dropdown',
      expected: 'The page shows "Total: $14.00" and the heading is "<<heading>>"',
    },
    { action: 'Click "Sign out"', expected: 'The heading is "Welcome back"' },
  ];
  const parameters = { quantity: "1", heading: "Your cart" };
  const pass = await runToEnd(server, project, {
    title: "The cart keeps its heading",
    preconditions: [signedIn],
    parameters,
    steps,
  });
  expect(pass.run?.verdict).toBe("passed");
  const settings = { parameters: { heading: "Your basket" }, ...impatient };
  const { execution } = await execute(server, project, {
    selection: { cases: [pass.case] },
    environment: "Shop",
    settings,
  });

  await page.goto(`/p/${project}/executions/${execution}`);
  await page.getByRole("grid").press("Enter");
  const step = page.getByRole("region", { name: "Step 3" });
  await expect(step).toContainText(/Expected.*"Your basket".*Observed.*"Your cart".*Last pass/);
  await expect(step).toContainText("Read as written");
  await expect(step.getByRole("img", { name: "Step 3: after" })).toHaveJSProperty("naturalWidth", 1280);
  await expectAccessible(page, "run-failed");
  await step.getByRole("button", { name: "Last pass" }).click();
  await expect(step.getByRole("img", { name: "Step 3: last pass" })).toHaveAttribute(
    "src",
    new RegExp(pass.run?.id ?? "none"),
  );

  await page.keyboard.press("k");
  await page.getByRole("button", { name: "Robot log" }).click();
  await page.reload();
  const target = page.getByRole("img", { name: "Step 2: before" }).locator("+ [data-kind=target]");
  await expect(target, "the link that was clicked").toBeVisible();
  await expectAccessible(page, "run-before");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy bug report" }).click();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(
    /^The cart keeps its heading: step 3 failed.*Steps to reproduce.*Chose "1".*Expected:.*Your basket.*Observed:.*Your cart/s,
  );
  expect(report).not.toContain("Sign out");
  expect(report).not.toContain(server.shopPassword);

  await page.getByRole("button", { name: "Override" }).click();
  await page.getByLabel("Reason").fill("The new heading comes next week");
  await expectAccessible(page, "override");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("main")).toContainText(
    "Administrator changed the verdict from failed to passed: The new heading comes next week",
  );
  await expectAccessible(page, "run-overridden");
  const failed = page.url();
  await page.getByRole("link", { name: "Execution #2" }).click();
  await expect(rowOf(page, "The cart keeps its heading")).toContainText(/Passed\s*was failed/);

  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.getByRole("region", { name: "Pass rate" })).toContainText("50% 1 of 2 runs");
  await expect(page.getByRole("region", { name: "Slowest cases" })).toContainText("The cart keeps its heading");
  await page.getByRole("button", { name: "Show as a table" }).click();
  await expect(page.getByRole("row", { name: /^All 1 1 0 0 50%/ })).toBeVisible();
  await expectAccessible(page, "overview-table");

  await page.goto(failed);
  await page.getByRole("button", { name: "Override" }).click();
  await expect(page.getByLabel("Take the override back")).toBeChecked();
  await page.getByLabel("Reason").fill("It is a bug after all");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("main")).not.toContainText("changed the verdict");
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByRole("link", { name: "an earlier run" })).toBeVisible();
});

test("failures with one cause read as one problem, and a proposed edit mends one", async ({
  page,
  server,
  project,
}) => {
  const renamed = [
    { action: "Open the app" },
    { action: 'Click the "Sign in now" button', expected: 'The heading is "Welcome back"' },
  ];
  await addCase(server, project, { title: "The front page", steps: [welcome] });
  await addCase(server, project, { title: "Renamed one", steps: renamed });
  await addCase(server, project, {
    title: "Unknown value",
    steps: [{ action: "Open <<elsewhere>>", expected: '"Hello" is shown' }],
  });
  await addCase(server, project, { title: "Renamed two", steps: renamed });
  const { execution } = await execute(server, project, {
    selection: { filter: {} },
    environment: "Shop",
    parallel: 2,
    settings: impatient,
  });

  await page.goto(`/p/${project}/executions/${execution}`);
  const titles = page.getByRole("grid").getByRole("link");
  await expect(page.getByRole("heading", { name: "2 problems stopped 3 runs" })).toBeVisible();
  await expectAccessible(page, "execution-failed");
  await page.getByRole("button", { name: "Blocked 1", exact: true }).click();
  await expect(titles).toHaveText([/Unknown value/]);
  await page.getByRole("button", { name: /2 runs/ }).click();
  await page.reload();
  await expect(titles).toHaveText([/Renamed one/, /Renamed two/]);

  await titles.first().click();
  await page.getByRole("button", { name: "Next failure" }).click();
  await expect(page.getByRole("heading", { name: "Unknown value" })).toBeVisible();
  await expect(page.getByText("Failure 2 of 3")).toBeVisible();
  await expectAccessible(page, "run-blocked");
  await page.keyboard.press("Shift+J");
  await expect(page.getByRole("heading", { name: "Renamed two" })).toBeVisible();
  await expectAccessible(page, "run-edit");
  await page.getByRole("button", { name: "Accept the edit" }).click();
  await expect(page.getByText("The case now has this wording.")).toBeVisible();
  await page.getByRole("link", { name: "Execution #1" }).click();
  await page.getByRole("button", { name: "Run failures again" }).click();
  await expect(page.getByRole("heading", { name: /^#2/ })).toBeVisible();
  await expect(titles).toHaveCount(3);
  await expect(rowOf(page, "Renamed two")).toContainText("Passed");
});

test("a blocked step offers to be shown how, and the new run asks for it", async ({ page, server, project }) => {
  const { run } = await runToEnd(server, project, {
    title: "Vague",
    steps: [welcome, { action: "Log in as the boss" }],
  });
  await page.goto(`/p/${project}/runs/${run?.id}`);
  await expect(page.getByRole("region", { name: "Step 2" })).toContainText("as in: Log in as <<credential:admin>>");
  await expect(page.getByRole("link", { name: "Edit the case" })).toBeVisible();
  await page.getByRole("button", { name: "Show it how" }).click();
  await expect(page.getByRole("alert")).toContainText("Please do this: Log in as the boss");
  await page.getByRole("button", { name: "Leave blocked" }).click();
  await expect(page.getByRole("button", { name: "Run again" })).toBeVisible();
});

test("a blocked step is reworded beside its picture, and the report of the new run can be sent on", async ({
  page,
  server,
  project,
}) => {
  const { run } = await runToEnd(server, project, {
    title: "Loosely put",
    steps: [{ action: "Open the app", expected: "One feels at home" }],
  });
  await page.goto(`/p/${project}/runs/${run?.id}`);
  await page.getByRole("button", { name: "Reword the step" }).click();
  await expect(page.getByText("Needs a model. Or write it like")).toBeVisible();
  await expectAccessible(page, "run-reword");
  await page.getByLabel("Expected result").fill('"Welcome back" is shown');
  await expect(page.getByText("Needs a model")).toBeHidden();
  await page.getByRole("button", { name: "Save and run again" }).click();
  await expect(page.getByRole("link", { name: "version 2" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Step 1" }).getByText("Passed")).toBeVisible();

  await page.getByRole("link", { name: "Execution #2" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download report" }).click();
  const zip = await readFile(await (await download).path(), "latin1");
  for (const name of [/report\.html/, /junit\.xml/, /screenshots\/1-[\w-]+\.jpg/]) expect(zip).toMatch(name);

  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByRole("link", { name: "Execution #3" })).toBeVisible();
});

test("a manual run is marked by keyboard, with its values and components shown", async ({ page, server, project }) => {
  await addCase(server, project, {
    title: "Pay",
    tags: ["component"],
    steps: [{ action: "Hold the card to the reader", expected: "It beeps" }],
  });
  const steps = [
    { action: "Scan the <<product>>", expected: "Its price is shown" },
    { action: 'Call "Pay"' },
    { action: "Take the receipt", expected: "It names the <<product>>" },
  ];
  const cases = [
    await addCase(server, project, {
      title: "At the till",
      preconditions: ["The till is open"],
      parameters: { product: "teapot" },
      steps,
    }),
    await addCase(server, project, { title: "Closing time", steps: [{ action: "Lock the door" }] }),
  ];
  const body = { selection: { cases, manual: cases }, environment: "Shop" };
  const { id } = await dataOf(
    server.api.POST("/api/projects/{project}/executions", { params: { path: { project } }, body }),
  );
  await page.goto(`/p/${project}/executions/${id}`);
  await expect(page.getByText("2 runs are to be done by hand.")).toBeVisible();
  await page.getByRole("link", { name: "Open the next" }).click();
  await expect(page.getByRole("listitem", { name: "Step 1" })).toContainText("Scan the teapot");
  await expect(page.getByRole("listitem", { name: "Step 2" })).toContainText("Hold the card to the reader");
  await expect(page.getByRole("button", { name: "0 of 3 marked" })).toBeDisabled();
  await page.keyboard.type("ppf");
  await expect(page.getByLabel("Note on step 3")).toBeFocused();
  await page.keyboard.type("The paper is blank");
  await expectAccessible(page, "manual");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("link", { name: "Next manual run" })).toBeFocused();
  await expectAccessible(page, "manual-finished");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Passed", exact: true }).click();
  await page.getByRole("button", { name: "Finish as passed" }).click();
  await page.getByRole("link", { name: "Execution #1" }).click();
  await expect(rowOf(page, "At the till")).toContainText(/Failed.*The paper is blank/);
  await expect(rowOf(page, "Closing time")).toContainText("Passed");
});

test("an execution of 2,000 runs draws only the rows in view, and follows a change made elsewhere", async ({
  page,
  server,
  project,
}) => {
  const cases = Array.from({ length: 2000 }, (_, i) => ({
    case: { id: `BIG-${i + 1}`, title: `Case ${i + 1}`, steps: [welcome] },
  }));
  const { id: execution } = await dataOf(
    server.api.POST("/api/projects/{project}/executions", {
      params: { path: { project } },
      body: { cases, pending: true },
    }),
  );
  await page.goto(`/p/${project}/executions/${execution}`);
  await page.getByRole("grid").press("End");
  await expect(rowOf(page, "Case 2000")).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(50);
  await page.getByLabel("Search the runs").fill("case 1");
  await expect(page).toHaveURL(/search=/);
  await page.getByRole("grid").press("End");
  for (const goBack of [() => page.goBack(), () => page.getByRole("link", { name: "Execution #1" }).click()]) {
    await page.getByRole("link", { name: "Case 1999" }).click();
    await expect(page.getByRole("heading", { name: "Case 1999" })).toBeVisible();
    await goBack();
    await expect(rowOf(page, "Case 1999")).toBeInViewport();
    await expect(page.getByLabel("Search the runs")).toHaveValue("case 1");
  }
  await page.setViewportSize({ width: 820, height: 700 });
  await expect.poll(() => page.getByRole("grid").evaluate((grid) => grid.scrollWidth - grid.clientWidth)).toBe(0);
  await page.getByLabel("Search the runs").press("End");
  await page.keyboard.type("999");
  await expect(page.getByRole("grid").getByRole("link")).toHaveText(["BIG-1999 Case 1999"]);
  // A pending execution is not read again on a timer, so only the socket can bring this.
  const query = { offset: 1998, limit: 1 };
  const { items } = await dataOf(
    server.api.GET("/api/projects/{project}/executions/{execution}/runs", {
      params: { path: { project, execution }, query },
    }),
  );
  await server.api.POST("/api/projects/{project}/runs/{run}/cancel", {
    params: { path: { project, run: items[0]?.id ?? "" } },
  });
  await expect(rowOf(page, "Case 1999")).toContainText("Cancelled");
});

test("what changed while the socket was down shows once it is back", async ({ page, server, project }) => {
  const body = { cases: [{ case: { id: "A", title: "Unseen", steps: [welcome] } }], pending: true };
  const { id: execution } = await dataOf(
    server.api.POST("/api/projects/{project}/executions", { params: { path: { project } }, body }),
  );
  // The first socket is open and says nothing. Later ones are real.
  let hangUp: (() => Promise<void>) | undefined;
  await page.routeWebSocket(/\/events$/, (socket) => {
    if (hangUp) socket.connectToServer();
    hangUp ??= () => socket.close();
  });
  await page.goto(`/p/${project}/executions/${execution}`);
  await expect(rowOf(page, "Unseen")).toContainText("Pending");
  await server.api.POST("/api/projects/{project}/executions/{execution}/cancel", {
    params: { path: { project, execution } },
  });
  await hangUp?.();
  await expect(rowOf(page, "Unseen")).toContainText("Cancelled");
});
