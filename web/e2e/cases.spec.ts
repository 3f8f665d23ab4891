import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { dataOf, expect, expectAccessible, test } from "./harness";
import { addCase, rowOf, welcome } from "./runs";

const sheet = `ID,Title,Folder,Priority,Tags,Step,Expected Result
A-1,Search for a mug,Shop/Search,High,smoke,"Type ""mug"" into Search","""3 products"" is shown"
,,,,,Press Enter,The URL contains mug
A-2,Empty the cart,Shop/Cart,Low,,"Click ""Remove""","""Your cart is empty"" is shown"
A-3,Sign out,Account,High,smoke,Log out,User is logged out
A-4,Not written yet,Account,,,,
`;

async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, text }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    { name, text },
  );
  await page.getByRole("navigation", { name: "Main" }).dispatchEvent("drop", { dataTransfer });
}

const titles = (page: Page) => page.getByRole("grid", { name: "Cases" }).getByRole("link");

test("a dropped file is previewed with its problems, and imported", async ({ page, project }) => {
  await page.goto(`/p/${project}/cases`);
  await expect(page.getByRole("heading", { name: "Drop your test cases here" })).toBeVisible();
  await expectAccessible(page, "cases-empty");
  await drop(page, "shop.csv", sheet);
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("cell", { name: "Press Enter" })).toBeVisible();
  await expectAccessible(page, "import-preview");
  await dialog.getByRole("tab", { name: "Problems" }).click();
  await expect(dialog.getByRole("row", { name: /Row 6.*A-4 has no steps/ })).toBeVisible();
  await dialog.getByRole("button", { name: "Import 4 cases" }).click();
  await expect(titles(page)).toHaveText(["Search for a mug", "Empty the cart", "Sign out", "Not written yet"]);

  await drop(page, "shop.csv", sheet);
  await expect(dialog.getByText("4 cases are already here, unchanged.")).toBeVisible();
  await expect(dialog.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
});

test("columns that are not recognised can be named", async ({ page, project }) => {
  await page.goto(`/p/${project}/cases`);
  const buffer = Buffer.from("Alpha,Beta,Gamma\nSign out,Log out,User is logged out\n");
  await page.locator("input[type=file]").setInputFiles({ name: "odd.csv", mimeType: "text/csv", buffer });
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await expectAccessible(page, "import-columns");
  await page.getByLabel("What Alpha holds").selectOption("Title");
  await page.getByLabel("What Beta holds").selectOption("Action");
  await page.getByLabel("What Gamma holds").selectOption("Expected result");
  await page.getByRole("button", { name: "Import 1 case" }).click();
  await titles(page).click();
  await expect(page.getByLabel("Step 1: Action")).toHaveValue("Log out");
  await expect(page.getByLabel("Step 1: Expected result")).toHaveValue("User is logged out");
});

test("cases are found, sorted, moved, exported and deleted", async ({ page, project, server }) => {
  const params = { path: { project }, query: { name: "shop.csv" } };
  await server.api.POST("/api/projects/{project}/import", {
    params,
    body: sheet,
    bodySerializer: String,
    headers: { "Content-Type": "application/octet-stream" },
  });
  await page.goto(`/p/${project}/cases`);
  await page.getByRole("button", { name: "Shop", exact: true }).click();
  await page.getByRole("button", { name: "Title" }).click();
  await page.reload();
  await expect(titles(page)).toHaveText(["Empty the cart", "Search for a mug"]);
  await page.getByLabel("Search cases").fill("piano");
  await page.getByRole("link", { name: "Show all cases" }).click();
  await expect(titles(page)).toHaveCount(4);

  await page.getByRole("grid").focus();
  for (const key of ["ArrowDown", "Space", "End", "Shift+Space"]) await page.keyboard.press(key);
  await expect(page.getByText("3 selected")).toBeVisible();
  await expectAccessible(page, "cases-selected");
  await page.getByRole("button", { name: "Move", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Folder", { exact: true }).fill("Later");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Later" })).toBeVisible();

  await page.getByRole("button", { name: "Export" }).last().click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "CSV" }).click();
  const exported = await readFile(await (await download).path(), "utf8");
  expect(exported).toMatch(/A-2.*Later/);
  expect(exported).not.toContain("A-1");

  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete 3 cases" }).click();
  await expect(titles(page)).toHaveText(["Search for a mug"]);

  await page.keyboard.press("Control+k");
  await page.getByLabel("Go to a screen or a case").fill("mug");
  await expect(page.getByRole("option", { name: /Search for a mug/ })).toBeVisible();
  await expectAccessible(page, "palette");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "A-1" })).toBeVisible();
});

test("a workbook and a whole project that were exported are imported again", async ({ page, server, demo }) => {
  for (const [format, holds] of [
    ["Excel", /will be added\.$/],
    ["The whole project", /The file also holds 1 environment and 1 set\./],
  ] as const) {
    await page.goto(`/p/${demo.project}/cases`);
    await page.getByRole("button", { name: "Export" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: format }).click();
    const file = await download;
    const { id } = await dataOf(server.api.POST("/api/projects", { body: { name: `From ${format}` } }));
    await page.goto(`/p/${id}/cases`);
    const upload = { name: file.suggestedFilename(), mimeType: "", buffer: await readFile(await file.path()) };
    await page.locator("input[type=file]").setInputFiles(upload);
    await expect(page.getByRole("dialog").getByRole("status")).toHaveText(holds);
    await page.getByRole("button", { name: "Import 12 cases" }).click();
    await expect(page.getByRole("link", { name: "The total follows the quantity" })).toBeVisible();
  }
});

test("ticked cases are added to a set, which is deleted without them", async ({ page, server, project }) => {
  for (const title of ["Apples", "Pears"]) await addCase(server, project, { title, steps: [welcome] });
  await page.goto(`/p/${project}/cases`);
  await rowOf(page, "Pears").getByRole("checkbox").check();
  await page.getByRole("button", { name: "Add to a set" }).click();
  await page.getByLabel("Name of the new set").fill("Fruit");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Sets" }).click();
  await page.getByRole("link", { name: "Fruit" }).click();
  await expect(titles(page)).toHaveText(["Pears"]);
  await page.getByRole("button", { name: "Delete the set" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete the set" }).click();
  await expect(page.getByRole("heading", { name: "No sets yet" })).toBeVisible();
  await page.getByRole("link", { name: "Cases", exact: true }).click();
  await expect(titles(page)).toHaveText(["Apples", "Pears"]);
});
