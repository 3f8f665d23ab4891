import type { Locator, Page } from "@playwright/test";
import { test as base, dataOf, expect, expectAccessible, type Schemas } from "./harness";

const content = {
  id: "T-1",
  title: "Search",
  steps: [
    { action: "Open /products", expected: 'The heading is "Products"' },
    { action: 'Click "Search"', expected: '"3 products" is shown' },
  ],
};

/** `stored` opens a case in the editor, and reads it from the server. */
const test = base.extend<{ stored: () => Promise<Schemas["Case"]> }>({
  async stored({ server, project, page }, use) {
    const { id } = await dataOf(
      server.api.POST("/api/projects/{project}/cases", { params: { path: { project } }, body: { case: content } }),
    );
    await page.goto(`/p/${project}/cases/${id}`);
    await use(() =>
      dataOf(server.api.GET("/api/projects/{project}/cases/{case}", { params: { path: { project, case: id } } })),
    );
  },
});

const action = (page: Page, step: number) => page.getByLabel(`Step ${step}: Action`);
const expected = (page: Page, step: number) => page.getByLabel(`Step ${step}: Expected result`);

async function save(page: Page) {
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
}

async function paste(cell: Locator, text: string) {
  await cell.focus();
  await cell.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("a case is written by keyboard alone, and run", async ({ page, project }) => {
  const { keyboard } = page;
  await page.goto(`/p/${project}/cases`);
  await expect(page.getByRole("link", { name: "Write a case" })).toBeVisible();
  await keyboard.press("c");
  await expect(page.getByLabel("Title")).toBeFocused();
  await expectAccessible(page, "editor-new");
  await keyboard.type("The shop greets");
  for (let i = 0; i < 3; i++) await keyboard.press("Tab");
  await keyboard.type("Tidy up a bit\nOpen <<base");
  await expect(page.getByRole("option", { name: /baseUrl/ })).toBeVisible();
  await keyboard.press("Enter");
  await keyboard.press("Tab");
  await keyboard.type('The heading is "Welcome back"');
  await expect(page.getByRole("group", { name: "Step 1" }).getByText("Needs a model")).toBeVisible();
  await keyboard.press("Alt+ArrowUp");
  await expect(action(page, 1)).toHaveValue("Open <<baseUrl>>");
  await keyboard.press("ArrowDown");
  await keyboard.press("Alt+Shift+Backspace");
  await expect(page.getByText("Ready to run")).toBeVisible();
  await keyboard.press("Control+s");
  await expect(page.getByRole("heading", { name: "TC-1" })).toBeVisible();
  await page.getByRole("button", { name: "Run", exact: true }).press("Enter");
  await expect(page).toHaveURL(/runs\/.+/);
  await page.goBack();
  await expect(page.getByRole("complementary").getByRole("img", { name: "Passed" })).toBeVisible({ timeout: 60_000 });
});

test("rows are pasted from a spreadsheet, dragged, and brought back by undo", async ({ page, stored }) => {
  await paste(
    action(page, 3),
    '#\tStep\tTest Data\tExpected Result\r\n1\tEnter the product\tmug\t"""Mug"" is shown\nNo error is shown"\r\n2\tGo back\t\t"Products"\r\n',
  );
  // The rows grow when their readings come, which would move them under the pointer.
  await expect(page.getByRole("group", { name: "Step 4" }).getByRole("img", { name: "Read as" }).first()).toBeVisible();
  await page
    .getByRole("button", { name: "Menu of Step 4" })
    .dragTo(page.getByRole("button", { name: "Menu of Step 1" }));
  await expect(action(page, 1)).toHaveValue("Go back");
  await page.getByRole("button", { name: "Menu of Step 2" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(action(page, 2)).toHaveValue('Click "Search"');
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "Data rows" }).click();
  await paste(page.getByLabel("Names: column 1"), "product\tcount\nmug\t3\npiano\t0");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "photo.txt", mimeType: "text/plain", buffer: Buffer.from("a photo") });
  await expect(page.getByRole("link", { name: "photo.txt" })).toBeVisible();
  await page.getByRole("button", { name: "Add an AI assertion" }).click();
  await page.keyboard.type("all are Secure");
  await page.getByLabel("Scope").selectOption("Cookies");
  await page.getByLabel("Strictness").selectOption("Strict");
  await save(page);
  await expectAccessible(page, "editor-full");
  expect((await stored()).case).toEqual({
    ...content,
    steps: [
      { action: "Go back", expected: '"Products"' },
      ...content.steps,
      { action: "Enter the product", expected: '"Mug" is shown\nNo error is shown', data: "mug" },
      { expected: "AI assert on cookies (strict): all are Secure" },
    ],
    data_table: {
      columns: ["product", "count"],
      rows: [
        ["mug", "3"],
        ["piano", "0"],
      ],
    },
    attachments: ["photo.txt"],
  });
});

test("a credential is picked from the list, and any other is refused", async ({ page, stored }) => {
  await action(page, 3).fill("Log in as <<credential:nobody>>");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("alert")).toContainText('There is no credential named "nobody"');
  expect((await stored()).version).toBe(1);
  await action(page, 3).fill("Log in as <<");
  await expect(page.getByRole("option", { name: "credential:shopper Credential" })).toBeVisible();
  await expectAccessible(page, "editor-completion");
  await page.getByRole("option", { name: "credential:shopper Credential" }).click();
  await save(page);
  expect((await stored()).case.steps[2]).toEqual({ action: "Log in as <<credential:shopper>>" });
});

test("unsaved work survives a reload, leaving, and an ended session", async ({
  page,
  context,
  project,
  stored,
  signInAs,
}) => {
  const { email, password } = await signInAs("tester", project);
  await page.reload();
  await action(page, 3).fill("Go back");
  await page.reload();
  await expect(page.getByText("Your unsaved changes were kept.")).toBeVisible();
  await page.getByRole("main").getByRole("link", { name: "Cases" }).click();
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await expect(action(page, 3)).toHaveValue("Go back");

  await expected(page, 3).fill("No error is shown");
  await context.clearCookies();
  await page.keyboard.press("Control+s");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
  await expect(expected(page, 3)).toHaveValue("No error is shown");
  await save(page);
  expect((await stored()).case.steps[2]).toEqual({ action: "Go back", expected: "No error is shown" });
});

test("two people's changes are combined, and an old version is restored", async ({ page, server, project, stored }) => {
  await action(page, 2).fill('Click "Find"');
  const { id, version } = await stored();
  const theirs = { ...content, title: "Search the shop", steps: [{ action: "Log out" }, ...content.steps] };
  await server.api.PUT("/api/projects/{project}/cases/{case}", {
    params: { path: { project, case: id } },
    body: { case: theirs, version },
  });
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("tabpanel").getByRole("insertion")).toHaveText(["the shop", "Log out"]);
  await expectAccessible(page, "editor-conflict");
  await page.getByRole("button", { name: "Combine" }).click();
  await save(page);
  const combined = (await stored()).case;
  expect([combined.title, ...combined.steps.map((step) => step.action)]).toEqual([
    "Search the shop",
    "Log out",
    "Open /products",
    'Click "Find"',
  ]);

  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByRole("deletion")).toHaveText('"Search"');
  await expectAccessible(page, "editor-history");
  await page.getByRole("button", { name: /1\. Created/ }).click();
  await page.getByRole("button", { name: "Restore this version" }).click();
  await expect(page.getByLabel("Title")).toHaveValue("Search");
  expect((await stored()).case).toEqual(content);
});
