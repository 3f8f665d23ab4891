import type { Locator } from "@playwright/test";
import { expect, test } from "./harness";

/** Presses Tab until the control has the focus. */
async function tabTo(control: Locator) {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await control.page().keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${control}.`);
}

test("signing in, writing a case, running it and reading its result take only the keyboard", async ({
  page,
  project,
  signInAs,
}) => {
  const { keyboard } = page;
  async function type(field: Locator, text: string) {
    await tabTo(field);
    await keyboard.insertText(text);
  }
  async function press(control: Locator) {
    await tabTo(control);
    await keyboard.press("Enter");
  }
  const { email, password } = await signInAs("tester", project);
  await page.context().clearCookies();
  await page.goto("/");
  await type(page.getByLabel("Email"), email);
  await type(page.getByLabel("Password", { exact: true }), password);
  await keyboard.press("Enter");

  await expect(page.getByRole("heading", { name: "Drop your test cases here" })).toBeVisible();
  await keyboard.press("c");
  await type(page.getByLabel("Title"), "The shop greets");
  await type(page.getByLabel("Step 1: Action"), "Open the app");
  await type(page.getByLabel("Step 1: Expected result"), 'The heading is "Welcome back"');
  await keyboard.press("ControlOrMeta+s");
  await expect(page).not.toHaveURL(/new/);

  await press(page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Cases" }));
  await press(page.getByRole("button", { name: "Run all", exact: true }));
  await expect(page).toHaveURL(/runs/);
  await press(page.getByRole("link", { name: "Execution #1" }));
  await expect(page.getByRole("grid")).toContainText("Passed");
  await press(page.getByRole("grid"));
  await expect(page.getByRole("region", { name: "Step 1" })).toContainText("Welcome back");
});
