import { expect, expectAccessible, test } from "./harness";

test("a lost connection shows, heals by itself, and loses nothing that was typed", async ({ page, ownServer }) => {
  await ownServer.start("--demo", "--robots", "0");
  await page.goto(ownServer.link);
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Project name").fill("Renamed");

  await ownServer.stop();
  const banner = page.getByText("The connection to the server is lost");
  await expect(banner).toBeVisible();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await expectAccessible(page, "connection-lost");

  await ownServer.start("--demo", "--robots", "0");
  await expect(banner).toBeHidden();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("button", { name: "Project: Renamed" })).toBeVisible();
});
