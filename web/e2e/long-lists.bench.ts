import type { Locator, Page } from "@playwright/test";
import { dataOf, expect, test } from "./harness";

const [cases, runs, rounds, frames] = [20_000, 2000, 5, 240];

/** The time from the start of a navigation, or from a click on the link, to the frame after the table's first row. */
function timeToRows(page: Page, table: string, link?: Locator): Promise<number> {
  return (link ?? page.locator("body")).evaluate(
    async (target: HTMLElement, { table, click }) => {
      const start = click ? performance.now() : 0;
      if (click) target.click();
      while (!document.querySelector(`[role=grid][aria-label=${table}] a`)) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    },
    { table, click: !!link },
  );
}

/** Scrolls by about three rows in each frame, and gives the frames' times. */
function scroll(grid: Locator): Promise<number[]> {
  return grid.evaluate(async (table, frames) => {
    const times: number[] = [];
    let last = await new Promise(requestAnimationFrame);
    while (times.length < frames) {
      table.scrollTop += 120;
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, frames);
}

function print(what: string, times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`;
  console.log(`  ${what.padEnd(24)} median ${at(0.5)}, p95 ${at(0.95)}, worst ${at(1)}, of ${times.length}`);
}

/** Each round begins with a new page, which has the scripts in its cache and none of the data. */
async function measure(page: Page, table: string, address: string, from: { address: string; link: Locator }) {
  const [loaded, clicked]: [number[], number[]] = [[], []];
  await page.goto(address);
  await timeToRows(page, table);
  for (let round = 0; round < rounds; round++) {
    await page.goto(address, { waitUntil: "commit" });
    loaded.push(await timeToRows(page, table));
    await page.goto(from.address, { waitUntil: "networkidle" });
    clicked.push(await timeToRows(page, table, from.link));
  }
  print("opened by a click", clicked);
  print("opened by its address", loaded);
  const grid = page.getByRole("grid", { name: table });
  print("frames while scrolling", await scroll(grid));
  return grid;
}

test("long lists open and scroll", async ({ page, server, project }) => {
  const path = { project };
  const rows = Array.from(
    { length: cases },
    (_, i) => `C-${i},Case number ${i},Area ${i % 40}/Part ${i % 7},tag${i % 10},Open the app,The URL contains shop`,
  );
  await server.api.POST("/api/projects/{project}/import", {
    params: { path, query: { name: "many.csv" } },
    body: ["ID,Title,Folder,Tags,Step,Expected Result", ...rows].join("\n"),
    bodySerializer: String,
    headers: { "Content-Type": "application/octet-stream" },
  });
  const body = { selection: { filter: { tags: ["tag0"] } }, environment: "Shop", pending: true };
  const execution = await dataOf(server.api.POST("/api/projects/{project}/executions", { params: { path }, body }));
  const address = `/p/${project}/executions`;

  console.log(`Cases, with ${cases} cases`);
  const link = page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Cases" });
  const caseTable = await measure(page, "Cases", `/p/${project}/cases`, { address, link });
  await expect(caseTable).toHaveAttribute("aria-rowcount", String(cases + 1));

  console.log(`An execution of ${runs} pending runs`);
  const from = { address, link: page.getByRole("grid").getByRole("link") };
  const runTable = await measure(page, "Runs", `${address}/${execution.id}`, from);
  await expect(runTable).toHaveAttribute("aria-rowcount", String(runs + 1));
});
