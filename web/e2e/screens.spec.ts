import type { Page } from "@playwright/test";
import { dataOf, expect, expectAccessible, test } from "./harness";
import { execute, runToEnd } from "./runs";
import type { Server } from "./server";

const settings = (...sections: string[]) => sections.map((section) => `settings/${section}`);
const lists = ["overview", "cases", "sets", "schedules", "executions", "tasks", "live"];
const forMembers = [
  "settings",
  ...settings("environments", "guidance", "recipes", "members", "budget", "tokens", "robots"),
];
const forAdmins = settings(
  "credentials",
  "audit",
  "robot-tokens",
  "users",
  "folders",
  "models",
  "server-audit",
  "notifications",
  "single-sign-on",
  "webhook-hosts",
);

async function visit(page: Page, path: string) {
  await page.goto(path);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await expect(page.getByText(/^(Not found|This could not be loaded)$/)).toHaveCount(0);
}

const hostile = `<img src=x onerror="document.title='hacked'"><script>document.title='hacked'</script>`;

/** Fills a project with one of everything, all worded by somebody hostile, and returns the screens of those things. */
async function fillWithHostileText(server: Server, project: string): Promise<string[]> {
  const params = { path: { project } };
  const named = { id: "", updated_at: 0, name: hostile };
  const { api } = server;
  await api.POST("/api/projects/{project}/guidance", { params, body: { ...named, text: hostile } });
  const parameters = { note: hostile };
  await api.POST("/api/projects/{project}/environments", { params, body: { ...named, settings: { parameters } } });
  await api.POST("/api/projects/{project}/members", {
    params,
    body: { email: `${project}@example.com`, name: hostile, role: "viewer" },
  });
  const content = {
    title: hostile,
    description: `${hostile} [click](javascript:document.title='hacked')`,
    references: ["javascript:document.title='hacked'"],
    tags: ["<blink>tag</blink>"],
    parameters,
    preconditions: ["Logged in as <<credential:shopper>>"],
    steps: [
      {
        action: 'Type <<note>> into the "Search products" field and press Enter',
        expected: '"<blink>None</blink>" is shown',
      },
    ],
  };
  const made = await runToEnd(server, project, content, { name: hostile, settings: { step_timeout_ms: 2000 } });
  expect(made.run?.verdict).toBe("failed");
  const set = await dataOf(
    api.POST("/api/projects/{project}/sets", { params, body: { ...named, selection: { cases: [made.case] } } }),
  );
  return [`cases/${made.case}`, `sets/${set.id}`, `executions/${made.execution}`, `runs/${made.run?.id}`];
}

test("axe finds nothing serious on any screen", async ({ page, server, demo: { project } }) => {
  test.slow();
  const params = { path: { project } };
  const [set] = await dataOf(server.api.GET("/api/projects/{project}/sets", { params }));
  const selection = { filter: { search: "total" } };
  const { execution, runs } = await execute(server, project, {
    selection,
    environment: "Demo shop",
    parallel: 2,
    settings: { step_timeout_ms: 3000 },
  });
  const failed = runs.find(({ verdict }) => verdict === "failed");
  const things = [`cases/${failed?.case_id}`, `sets/${set?.id}`, `executions/${execution}`, `runs/${failed?.id}`];
  for (const path of [...lists, ...things, ...forMembers, ...forAdmins]) {
    await visit(page, `/p/${project}/${path}`);
    await expectAccessible(page, things.includes(path) ? `one-of-${path.split("/")[0]}` : path.replace("/", "-"));
  }
  for (const path of ["account", "new-project"]) {
    await visit(page, `/${path}`);
    await expectAccessible(page, path);
  }
});

test("axe finds nothing serious in an empty project", async ({ page, project }) => {
  for (const path of lists) {
    await visit(page, `/p/${project}/${path}`);
    await expectAccessible(page, `empty-${path}`);
  }
});

test("hostile text stays text", async ({ page, project, server }) => {
  const things = await fillWithHostileText(server, project);
  for (const path of [
    "cases",
    "sets",
    "executions",
    ...things,
    ...settings("environments", "guidance", "members", "audit"),
  ]) {
    await visit(page, `/p/${project}/${path}`);
    const typed = () =>
      page.locator("input, textarea").evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => value));
    await expect
      .poll(async () => `${await page.getByRole("main").innerText()} ${await typed()}`, path)
      .toContain(hostile);
    await expect(page.locator('main :is(script, blink, img[src="x"], [href^="javascript:"])'), path).toHaveCount(0);
    await expect(page).not.toHaveTitle("hacked");
  }
});

test("a viewer sees no control that they cannot use", async ({ page, project, server, signInAs }) => {
  const things = await fillWithHostileText(server, project);
  await signInAs("viewer", project);
  const refused: string[] = [];
  page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
  const main = page.getByRole("main");
  const changing =
    /^(New|Add|Invite|Import|Run|Start|Save|Edit|Delete|Remove|Duplicate|Cancel|Override|Accept|Approve)\b/;
  // A viewer's own tokens are theirs to change.
  for (const path of [...lists, ...things, ...forMembers].filter((path) => path !== "settings/tokens")) {
    await visit(page, `/p/${project}/${path}`);
    const controls = main.getByRole("button", { name: changing }).or(main.locator("textarea:read-write"));
    expect.soft(await controls.allInnerTexts(), path).toEqual([]);
  }
  const sections = page.getByRole("navigation", { name: "Settings" }).getByRole("link");
  await expect(sections).toHaveCount(forMembers.length);
  await visit(page, `/p/${project}/settings/credentials`);
  await expect(main).toContainText("You have no access");
  expect(refused).toEqual([]);
  const started = await page.request.post(`/api/projects/${project}/executions`, {
    data: { selection: { filter: {} } },
  });
  expect(started.status()).toBe(403);
});

test("the first screen loads at most 300 kB of compressed script", async ({ page, demo }) => {
  const sizes: Promise<number>[] = [];
  page.on("requestfinished", (request) => {
    if (request.url().endsWith(".js")) sizes.push(request.sizes().then((size) => size.responseBodySize));
  });
  await page.goto(`/p/${demo.project}/cases`, { waitUntil: "networkidle" });
  await expect(page.getByText("Sign in with a valid account")).toBeVisible();
  const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  console.log(`The first screen loaded ${bytes} bytes of script.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(300_000);
});
