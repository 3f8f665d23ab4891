import { dataOf, expect, expectAccessible, test } from "./harness";
import { runToEnd } from "./runs";
import { end } from "./server";

test("a credential that is sealed in the browser signs in to the shop", async ({ page, project, server, demo }) => {
  const sent: string[] = [];
  page.on("request", (request) => sent.push(request.postData() ?? ""));
  await page.goto(`/p/${project}/settings/credentials`);
  await page.getByRole("button", { name: "New credential" }).click();
  await expect(page.getByLabel("Where it may be typed")).toHaveValue(demo.shop);
  await page.getByLabel("Name", { exact: true }).fill("kjøper");
  await page.getByLabel("User name").fill("shopper");
  await page.getByLabel("Password", { exact: true }).fill(server.shopPassword);
  await expectAccessible(page, "credential-dialog");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "kjøper" })).toContainText("Sealed");
  await expectAccessible(page, "credentials-sealed");
  expect(sent.join()).toContain("envelope");
  expect(sent.join()).not.toContain(server.shopPassword);

  const steps = [{ action: "Log in as <<credential:kjøper>>", expected: '"Signed in as shopper" is shown' }];
  const { run } = await runToEnd(server, project, { title: "Sealed", steps });
  expect(run).toMatchObject({ verdict: "passed" });
});

test("over plain http, the page says why it cannot seal a credential", async ({
  page,
  project,
  server,
  administrator,
}) => {
  await page.context().addCookies(administrator.cookies.map((cookie) => ({ ...cookie, domain: "plain.test" })));
  await page.goto(`${server.url.replace("127.0.0.1", "plain.test")}/p/${project}/settings/credentials?open=new`);
  await expect(page.getByRole("dialog")).toContainText("This page came over plain http");
  await expect(page.getByRole("dialog").locator("input")).toHaveCount(0);
  await expectAccessible(page, "credential-plain-http");
});

test("an encrypted parameter shows as set, and outlasts other changes", async ({ page, project, server }) => {
  const params = { path: { project, id: "Shop" } };
  const stored = async () =>
    (await dataOf(server.api.GET("/api/projects/{project}/environments/{id}", { params }))).settings;
  const dialog = page.getByRole("dialog");
  await page.goto(`/p/${project}/settings/environments`);
  await page.getByRole("button", { name: "Edit Shop" }).click();
  await page.getByRole("button", { name: "Add a parameter" }).click();
  await page.keyboard.type("pin");
  await page.getByLabel("Value of pin").fill("4711");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  const before = await stored();
  expect(before?.parameters?.pin).toMatch(/^encrypted:/);

  await page.getByRole("button", { name: "Edit Shop" }).click();
  await expect(dialog).toContainText("Set, and encrypted");
  await dialog.getByText("Browser", { exact: true }).click();
  await page.getByLabel("Time zone").fill("Nowhere");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByLabel("Time zone")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page, "environment-dialog");
  await page.getByLabel("Time zone").fill("Europe/Oslo");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect(await stored()).toEqual({ ...before, browser: { time_zone: "Europe/Oslo" } });
});

test("the join command brings a robot online, and one with another key is pointed out", async ({
  page,
  project,
  server,
}) => {
  await page.goto(`/p/${project}/settings/robots`);
  await page.getByRole("button", { name: "Add a robot" }).click();
  await page.getByLabel("Name of its token").fill("Second machine");
  await page.getByRole("button", { name: "Make the command" }).click();
  const command = await page.getByRole("code").innerText();
  await expectAccessible(page, "join-command");
  await page.getByRole("button", { name: "Done" }).click();

  const [, token = "", words = ""] = command.match(/^TESTHAND_ROBOT_TOKEN=(\S+) testhand (.+)$/) ?? [];
  const robot = server.spawn([...words.split(" "), "--name", "second", "--data", "second"], {
    TESTHAND_ROBOT_TOKEN: token,
  });
  const row = page.getByRole("listitem").filter({ hasText: "second" });
  try {
    await expect(row).toContainText("Online");
    await expect(row).toContainText("Not the pool's key");
    await expectAccessible(page, "robots-other-key");
  } finally {
    await end(robot);
  }
  await expect(row).toContainText("Offline");
});

test("an administrator grants a folder, makes a password link, and disables a user", async ({
  page,
  project,
  server,
  signInAs,
  administrator,
}) => {
  const { email, cookies } = await signInAs("tester", project);
  const headers = { Cookie: cookies.map(({ name, value }) => `${name}=${value}`).join() };
  const theirFolders = () => fetch(`${server.url}/api/projects/${project}/credential-folders`, { headers });
  await page.context().addCookies(administrator.cookies);
  const dialog = page.getByRole("dialog");
  await page.goto(`/p/${project}/settings/folders?open=new`);
  await page.getByLabel("Name").fill("Payroll");
  await page.getByRole("combobox", { name: "People" }).fill(email);
  await page.getByRole("option", { name: email }).click();
  await page.getByLabel("Name").click();
  await expectAccessible(page, "folder-dialog");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect(await (await theirFolders()).json()).toContain("Payroll");

  await page.getByRole("link", { name: "Users" }).click();
  await page.getByText(email).click();
  await expectAccessible(page, "user-dialog");
  await page.getByRole("button", { name: "Make a new link" }).click();
  const link = await page.getByText("/link#").innerText();
  await page.getByRole("button", { name: "Done" }).click();
  const other = await page.context().newPage();
  await other.goto(link);
  await expect(other.getByRole("heading", { name: "Choose a new password" })).toBeVisible();

  await page.getByText(email).click();
  await page.getByLabel("Disabled").check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect((await theirFolders()).status).toBe(401);
});
