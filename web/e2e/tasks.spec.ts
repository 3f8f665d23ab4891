import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { test as base, dataOf, expect, expectAccessible } from "./harness";
import { addCase, runToEnd, signedIn } from "./runs";
import { end } from "./server";

const model = "openai:scripted";
const pool = "authors";

/** Each child of the body is a row of 60 pixels. */
const form = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
  <style>body{margin:0} body>*{display:block;box-sizing:border-box;width:700px;height:60px;margin:0;font:28px sans-serif}</style>
  <body><input aria-label="Code" placeholder="Code">
  <button onclick="this.nextElementSibling.textContent = 'Redeemed ' + this.previousElementSibling.value">Redeem</button><p>Nothing yet</p>`;

/** A model that gives the replies that a test has lined up, and serves the form too. */
class Script {
  readonly requests: string[] = [];
  private readonly replies: (object | Promise<object>)[] = [];
  readonly server = createServer(async (request, response) => {
    if (request.method === "GET") return response.setHeader("Content-Type", "text/html").end(form);
    this.requests.push(JSON.stringify(await json(request)));
    const reply = await this.replies.shift();
    const message = { role: "assistant", content: reply ? JSON.stringify(reply) : "Roses are red." };
    response.setHeader("Content-Type", "application/json").end(JSON.stringify({ choices: [{ message }] }));
  });

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  will(...replies: (object | Promise<object>)[]) {
    this.replies.push(...replies);
  }
}

const test = base.extend<{ script: Script }>({
  async script({ server, demo, project }, use) {
    const { api } = server;
    const script = new Script();
    await once(script.server.listen(0, "127.0.0.1"), "listening");
    const policy = await dataOf(api.GET("/api/model-policy"));
    await api.PUT("/api/model-policy", { body: { models: [{ name: model }] } });
    const { secret } = await dataOf(api.POST("/api/robot-tokens", { body: { name: project, pool } }));
    const flags = ["--pool", pool, "--data", pool, "--model-server", `openai=${script.url}`];
    const robot = server.spawn(["robot", "--server", server.url, ...flags], {
      TESTHAND_ROBOT_TOKEN: secret,
      TESTHAND_CREDENTIAL_SHOPPER_USERNAME: "shopper",
      TESTHAND_CREDENTIAL_SHOPPER_PASSWORD: server.shopPassword,
      TESTHAND_CREDENTIAL_SHOPPER_ORIGINS: demo.shop,
    });
    const pools = async () => (await dataOf(api.GET("/api/pools"))).map(({ name }) => name);
    await expect.poll(pools).toContain(pool);
    await use(script);
    await end(robot);
    script.server.close().closeAllConnections();
    await api.PUT("/api/model-policy", { body: policy });
  },
});

const outline = (reply: string, tasks: string[][], more = {}) => ({
  name: "Fill the cart",
  reply,
  tasks: tasks.map(([title, validation]) => ({ title, validation })),
  ...more,
});
const step = (task: number, action: string, ...expected: string[]) => ({ task, action, expected });
const turn = (status: string, message: string, ...steps: object[]) => ({ status, message, steps });

/** A reply that the model keeps back until the test gives it. */
function holding() {
  let reply = (_: object) => {};
  return { held: new Promise<object>((resolve) => (reply = resolve)), reply };
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const expectStatus = (page: Page, status: string) =>
  expect(page.getByRole("main").locator("header").getByRole("status")).toHaveText(status, { timeout: 60_000 });

async function startTask(page: Page, project: string, prompt: string, url = "") {
  await page.goto(`/p/${project}/tasks/new`);
  await page.getByLabel("What should the case test?").fill(prompt);
  await page.getByLabel("Start at").fill(url);
  await page.getByLabel("Pool of robots").selectOption(pool);
  await press(page, "Plan the case");
}

async function clickRow(page: Page, row: number) {
  const surface = page.getByLabel("Keyboard of the run's browser").locator("..");
  const { width = 0, height = 0 } = (await surface.boundingBox()) ?? {};
  await surface.click({ position: { x: (width * 100) / 1280, y: (height * (60 * row + 30)) / 720 } });
}

test("with no model allowed, a new task says so", async ({ page, server, project }) => {
  await server.api.PUT("/api/model-policy", { body: { models: [] } });
  await page.goto(`/p/${project}/tasks`);
  await expectAccessible(page, "tasks-empty");
  await page.getByRole("link", { name: "New task" }).click();
  await expect(page.getByText("Building a case needs a model")).toBeVisible();
  await expectAccessible(page, "task-no-model");
});

test("a prompt is outlined, refined, built, answered, reviewed and run", async ({
  page,
  server,
  project,
  script,
  signInAs,
}) => {
  test.slow();
  await addCase(server, project, {
    title: "Enter the shop",
    tags: ["component"],
    steps: [{ action: "Log in as <<credential:shopper>>", expected: "The URL contains /products" }],
  });
  await runToEnd(server, project, {
    title: "The cart starts empty",
    preconditions: [signedIn],
    steps: [{ action: 'Click the "Cart" link', expected: 'The heading is "Your cart"' }],
  });
  await page.goto(`/p/${project}/tasks/new`);
  await expectAccessible(page, "task-new");

  const tasks = [
    ["Sign in", "The products are shown"],
    ["Add a product", "The shop confirms it"],
  ];
  const more = {
    description: "A product that is added is in the cart.",
    notes: ["Each sign-in starts with an empty cart."],
    components: [{ component: "Enter the shop", reason: "It signs the shopper in.", preferred: true }],
  };
  script.will(outline("Here is an outline with two tasks.", tasks, more));
  await startTask(page, project, "Put a product in the cart");
  await expectStatus(page, "Outline ready");
  await expect(page.getByLabel("Task 2", { exact: true })).toHaveValue("Add a product");
  await expect(page.getByRole("region", { name: "Suggested components" })).toContainText("It signs the shopper in.");
  await expect(page.getByRole("region", { name: "Reference cases" })).toContainText("The cart starts empty");
  expect(script.requests[0]).toContain("data:image/jpeg");

  script.will(outline("I added a task for the cart.", [...tasks, ["Open the cart", "It lists the product"]], more));
  await page.getByLabel("Task 2", { exact: true }).fill("Add one product");
  await page.getByLabel("Message", { exact: true }).fill("Also look in the cart");
  await press(page, "Send");
  await expect(page.getByRole("log")).toContainText("I added a task for the cart.");
  await expectStatus(page, "Outline ready");
  expect(script.requests[1]).toContain("Add one product");
  await page.getByLabel("Name", { exact: true }).fill("A product reaches the cart");
  await expectAccessible(page, "task-outline");
  await page.getByRole("button", { name: "Remove The cart starts empty" }).click();
  await page.getByLabel("Add a reference case").first().fill("empty");
  await page.getByRole("option", { name: /The cart starts empty/ }).click();
  await press(page, "Save changes");
  await expect(page.getByRole("button", { name: /^Screenshot: The cart starts empty/ }).first()).toBeVisible();
  await page.getByText("What the agent knows of the app").click();
  await page.getByLabel("Summary of the app").scrollIntoViewIfNeeded();
  await expectAccessible(page, "task-references");

  const { held, reply } = holding();
  script.will(turn("more", "", step(1, 'Call "Enter the shop"', '"Stoneware Mug" is shown')), held);
  await press(page, "Build");
  await expectStatus(page, "Building");
  await expect(page.getByRole("region", { name: "The case so far" })).toContainText('Call "Enter the shop"');
  await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", /live|fallback/);
  await expectAccessible(page, "task-building");
  reply(turn("ask", "Which product should go in the cart?"));
  await expectStatus(page, "Needs input");
  await expectAccessible(page, "task-question");

  await page.getByRole("main").getByRole("link", { name: "Tasks" }).click();
  const row = page.getByRole("region", { name: "Active" }).getByRole("link");
  await expect(row).toContainText(/Needs input.*A product reaches the cart.*Which product/);
  await expectAccessible(page, "tasks-list");
  await row.click();
  script.will(
    turn(
      "done",
      "A shop with a cart.",
      step(2, 'Click "Add to cart" for "Glass Teapot"', '"Glass Teapot added to your cart" is shown'),
      step(3, 'Click the "Cart" link', 'The heading is "Your cart"', '"Glass Teapot" is shown'),
    ),
  );
  await page.getByLabel("Answer").fill("The Glass Teapot");
  await press(page, "Send the answer");
  await expectStatus(page, "Review");
  expect(script.requests.at(-1)).toContain("The Glass Teapot");
  expect(script.requests.join()).not.toContain(server.shopPassword);
  await expectAccessible(page, "task-review");

  const address = page.url();
  await signInAs("viewer", project);
  await page.reload();
  await expect(page.getByRole("region", { name: "Review" })).toContainText("until a tester accepts it");
  await expect(page.getByRole("main").getByRole("button", { name: /^(?!Screenshot)/ })).toHaveCount(0);
  await page.getByRole("link", { name: "Outline and conversation" }).click();
  await expect(page.getByRole("log")).toContainText("Also look in the cart");
  await expectAccessible(page, "task-outline-viewer");

  await signInAs("tester", project);
  await page.goto(address);
  const calls = script.requests.length;
  await press(page, "Accept and run");
  await expect(page.getByRole("button", { name: "Run again" })).toBeVisible();
  await expect(page.getByRole("region", { name: /^Step \d/ })).toContainText("Passed");
  expect(script.requests).toHaveLength(calls);
  await page.goto(address);
  await expect(page.getByText("Saved as TC-3")).toBeVisible();
});

test("a model's nonsense stops a task with a reason, and a bug is reported", async ({
  page,
  server,
  project,
  script,
}) => {
  const params = { path: { project } };
  const { name, version } = await dataOf(server.api.GET("/api/projects/{project}", { params }));
  await server.api.PUT("/api/projects/{project}", {
    params,
    body: { id: project, name, version, settings: { step_timeout_ms: 1500 } },
  });
  await startTask(page, project, 'Redeem the code SPRING. The page must say "Welcome"', script.url);
  await expectStatus(page, "Stopped");
  await expect(page.getByText(/not JSON/)).toBeVisible();
  await expectAccessible(page, "task-stopped");

  script.will(outline("One task.", [["Redeem", "It says Welcome"]]));
  await press(page, "Try again");
  await expectStatus(page, "Outline ready");
  script.will(turn("bug", "No welcome is shown.", step(1, 'Click the "Redeem" button', '"Welcome" is shown')));
  await press(page, "Build");
  await expectStatus(page, "Review");
  await expect(page.getByRole("region", { name: "Possible bugs" })).toContainText("No welcome is shown.");
  await expectAccessible(page, "task-bug");
  await press(page, "Discard");
  await expectStatus(page, "Stopped");
  await page.getByRole("link", { name: "Cases", exact: true }).click();
  await expect(page.getByText("Drop your test cases here")).toBeVisible();
});

test("a build is paused and stopped, and goes on from where it was", async ({ page, project, script }) => {
  const { held, reply } = holding();
  script.will(outline("One task.", [["Redeem a code", "It is redeemed"]]), held, holding().held);
  await startTask(page, project, "Redeem a code", script.url);
  await expectStatus(page, "Outline ready");
  await press(page, "Build");
  await press(page, "Pause");
  await expectStatus(page, "Pausing");
  reply(turn("more", "", step(1, 'Type "WINTER" into the "Code" field')));
  await expectStatus(page, "Paused");
  await expectAccessible(page, "task-paused");
  await press(page, "Resume");
  await expect.poll(() => script.requests.length).toBe(3);
  await press(page, "Stop");
  await expectStatus(page, "Stopped");
  script.will(turn("done", "", step(1, 'Click the "Redeem" button', '"Redeemed WINTER" is shown')));
  await press(page, "Resume");
  await expectStatus(page, "Review");
});

test("a person answers by remote control, and hands back to the agent", async ({ page, project, script }) => {
  script.will(outline("One task.", [["Redeem a code", "It is redeemed"]]), turn("ask", "Which code is valid?"));
  await startTask(page, project, "Redeem a code", script.url);
  await expectStatus(page, "Outline ready");
  await press(page, "Build");
  await press(page, "Show it in the browser");
  await press(page, "Take control");
  await clickRow(page, 0);
  await page.keyboard.type("SPRING");
  await expectAccessible(page, "task-by-hand");
  script.will(turn("done", "", step(1, 'Click the "Redeem" button', '"Redeemed SPRING" is shown')));
  await press(page, "Hand back");
  await expectStatus(page, "Review");
  await expect(page.getByRole("region", { name: "The case" })).toContainText(/"SPRING".*By hand/);
});

test("steps that are recorded by hand land in the editor, unsaved", async ({ page, server, project, script }) => {
  const steps = [{ action: `Open ${script.url}` }, { action: "Reload the page" }];
  const id = await addCase(server, project, { title: "Redeem", steps });
  await page.goto(`/p/${project}/cases/${id}`);
  await press(page, "Record by hand");
  await page.getByLabel("Play up to and including").selectOption("1");
  await expectAccessible(page, "record-start");
  await press(page, "Start");
  await expect(page.getByText("You are in control")).toBeVisible();
  await clickRow(page, 0);
  await page.keyboard.type("AUTUMN");
  await page.keyboard.press("Escape");
  await clickRow(page, 1);
  const recorded = page.getByRole("region", { name: "Recorded steps" });
  await expect(recorded).toContainText('"Redeem"');
  await page.getByText("Add an expectation", { exact: true }).click();
  await clickRow(page, 2);
  await page
    .getByRole("button", { name: /Redeemed AUTUMN/ })
    .first()
    .click();
  await expect(recorded).toContainText("Redeemed AUTUMN");
  await expectAccessible(page, "record");
  await page.getByRole("button", { name: /^Add \d steps/ }).click();

  await expect(page.getByText("Unsaved", { exact: true })).toBeVisible();
  const cells = await page
    .locator("textarea")
    .evaluateAll((all) => all.map((cell) => (cell as HTMLTextAreaElement).value));
  expect(cells.join("|")).toMatch(/Open http.*"AUTUMN".*"Redeem".*Redeemed AUTUMN.*Reload the page/);
  const params = { path: { project, case: id } };
  expect((await dataOf(server.api.GET("/api/projects/{project}/cases/{case}", { params }))).version).toBe(1);
  expect(script.requests).toEqual([]);
});

test("a new case is recorded from the app's first page, and a case that cannot be played says why", async ({
  page,
  project,
}) => {
  await page.goto(`/p/${project}/cases/new`);
  await press(page, "Record by hand");
  await press(page, "Start");
  await expect(page.getByText("You are in control")).toBeVisible();
  await expectAccessible(page, "record-new");
  await press(page, "Cancel");

  await page
    .getByLabel(/Action.*1|Step 1.*action/i)
    .first()
    .fill("Open <<nowhere>>");
  await press(page, "Record by hand");
  await press(page, "Start");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("nowhere");
  await expectAccessible(page, "record-stopped");
});
