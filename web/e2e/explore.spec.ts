import { expect, expectAccessible, test } from "./harness";

test("a tester goes from the wizard to published cases and the map, with no model", async ({ page, project, demo }) => {
  test.slow();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const visit = (name: string) => page.getByRole("link", { name }).click();
  await page.goto(`/p/${project}/tasks`);
  await visit("Explore an app");

  const address = page.getByLabel("Start at");
  await expect(address).toHaveValue(demo.shop);
  await address.fill("the shop");
  await press("Next");
  await expect(page.getByText("Write an address that starts with")).toBeVisible();
  await expectAccessible(page, "explore-assignment");
  await address.fill(`${demo.shop}/no-such-page`);
  await press("Next");

  await page.getByRole("radio", { name: "With a stored credential" }).check();
  await expect(page.getByRole("combobox", { name: "Credential" })).toHaveValue("shopper");
  await expectAccessible(page, "explore-access");
  await press("Next");

  const flows = page.getByLabel("Flows to cover");
  const attach = (name: string, buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  await flows.fill("Buy a mug\n".repeat(13));
  await attach("notes.txt", Buffer.from("The shop sells mugs."));
  await attach("huge.txt", Buffer.alloc((4 << 20) + 1, "a"));
  await press("Next");
  await expect(page.getByText("There are 13 flows, and the limit is 12.")).toBeVisible();
  await expect(page.getByText("“huge.txt” is larger than 4 MB.")).toBeVisible();
  await expectAccessible(page, "explore-coverage");
  await flows.clear();
  await press("Next");

  await expect(page.getByRole("checkbox", { name: "Delete" })).not.toBeChecked();
  await page.getByLabel("Pages, at most").fill("8");
  await page.getByLabel("Cases, at most").fill("6");
  await press("Start exploring");
  await expect(page.getByRole("alert")).toContainText("HTTP 404", { timeout: 60_000 });
  await expectAccessible(page, "explore-limits");
  await visit("1. Assignment");
  await address.fill(demo.shop);
  await visit("4. Limits");
  await press("Start exploring");

  const status = page.locator("header").getByRole("status");
  await expect(status).toHaveText("Exploring", { timeout: 60_000 });
  await press("Pause");
  await expect(status).toHaveText("Paused", { timeout: 60_000 });
  await press("Resume");
  await expect(status).toHaveText("Exploring", { timeout: 60_000 });
  await expectAccessible(page, "explore-working");
  await expect(status).toHaveText("Done", { timeout: 180_000 });
  const published = page.getByRole("region", { name: "Published cases" });
  await expect(published.getByRole("link", { name: /^EXP-/ })).toHaveCount(6);
  await expect(published.getByRole("link", { name: "Authentication", exact: true })).toBeVisible();
  await expectAccessible(page, "explore-done");
  await page.getByRole("button", { name: "Page source" }).first().click();
  await expect(page.getByRole("dialog").locator("pre")).toContainText("Larkspur");
  await page.keyboard.press("Escape");

  await visit("QA map");
  const map = page.getByRole("list", { name: "QA map" });
  await expect(map.getByRole("button", { name: /Signed-in pages/ })).toBeVisible();
  await press("Collapse all");
  await expect(map.getByRole("link")).toHaveCount(0);
  await press("Expand all");
  await expect(map.getByRole("link")).toHaveCount(6);
  await expectAccessible(page, "explore-map");
  await map.getByRole("link").first().click();
  await expect(page).toHaveURL(/\/cases\/\w+$/);
  await page.goBack();

  await press("Delete the task");
  await press("Delete");
  await expect(page.getByRole("heading", { name: "No tasks yet" })).toBeVisible();
  await visit("Cases");
  await expect(page.getByText("EXP-006")).toBeVisible();
});
