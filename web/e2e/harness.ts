import { randomUUID } from "node:crypto";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";
import type { components } from "@/api/schema";
import { dataOf, Server } from "./server";

export { dataOf, expect };
export type Schemas = components["schemas"];

export interface Account {
  email: string;
  password: string;
  cookies: Parameters<BrowserContext["addCookies"]>[0];
}

interface Shared {
  /** `serve --demo`, with its robot. Its shop has the bug that fails SHOP-08. */
  server: Server;
  /** The demo project's ID, and its shop's address. Tests may run its cases, and change nothing in it. */
  demo: { project: string; shop: string };
  administrator: Account;
}

interface Own {
  /** The ID of a new project with no cases. Its one environment has the shop's address and credential. */
  project: string;
  /** Makes the page that of a new member. Until then it is the administrator's. */
  signInAs: (role: Schemas["Member"]["role"], project: string) => Promise<Account>;
  /** A server of the test's own, not yet started. */
  ownServer: Server;
}

/** Uses an invitation, as its page does. */
async function join(link: string, email: string, name: string): Promise<Account> {
  const { origin, hostname, hash } = new URL(link);
  const password = randomUUID();
  const reply = await fetch(`${origin}/api/link/use`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: hash.slice(1), name, password }),
  });
  const [, cookie = "", value = ""] = reply.headers.get("Set-Cookie")?.match(/^(.+?)=(.+?);/) ?? [];
  expect(value, await reply.text()).not.toBe("");
  return { email, password, cookies: [{ name: cookie, value, domain: hostname, path: "/" }] };
}

/** Collects what no screen may do: throw, break the content security policy, or load from elsewhere. */
async function watch(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  await context.exposeFunction("reportViolation", (fault: string) => faults.push(fault));
  await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
    reportViolation(event.violatedDirective + " refused " + event.blockedURI + " in " + event.sourceFile))`);
  context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
  context.on("request", (request) => {
    if (!/^(blob:|http:\/\/(127\.0\.0\.1|plain\.test):)/.test(request.url())) faults.push(`loaded ${request.url()}`);
  });
  return faults;
}

export const test = base.extend<Own, Shared>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const server = new Server();
      await server
        .start("--demo", "--demo-bug", "wrong-total")
        .then(() => use(server))
        .finally(() => server.remove());
    },
    { scope: "worker" },
  ],
  demo: [
    async ({ server }, use) => {
      const projects = await dataOf(server.api.GET("/api/projects"));
      const project = projects.find(({ name }) => name === "Demo shop")?.id ?? "";
      const params = { path: { project } };
      const [environment] = await dataOf(server.api.GET("/api/projects/{project}/environments", { params }));
      await use({ project, shop: environment?.settings?.parameters?.baseUrl ?? "" });
    },
    { scope: "worker" },
  ],
  administrator: [
    async ({ server }, use) => {
      const email = "administrator@example.com";
      const { link } = await dataOf(server.api.POST("/api/users", { body: { email, administrator: true } }));
      await use(await join(link, email, "Administrator"));
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  context: async ({ context, administrator, server }, use, info) => {
    server.log = "";
    const faults = await watch(context);
    await context.addCookies(administrator.cookies);
    await use(context);
    if (info.status !== "passed") await info.attach("The server's log", { body: server.log });
    expect(faults).toEqual([]);
  },
  project: async ({ server, demo }, use) => {
    const name = `Project ${randomUUID().slice(0, 8)}`;
    const { id: project } = await dataOf(server.api.POST("/api/projects", { body: { name } }));
    const settings = { parameters: { baseUrl: demo.shop }, credential: "shopper" };
    await server.api.POST("/api/projects/{project}/environments", {
      params: { path: { project } },
      body: { id: "", updated_at: 0, name: "Shop", settings },
    });
    await use(project);
  },
  signInAs: ({ server, context }, use) =>
    use(async (role, project) => {
      const email = `${role}-${randomUUID().slice(0, 8)}@example.com`;
      const { link = "" } = await dataOf(
        server.api.POST("/api/projects/{project}/members", { params: { path: { project } }, body: { email, role } }),
      );
      const account = await join(link, email, `The ${role}`);
      await context.addCookies(account.cookies);
      return account;
    }),
  ownServer: async ({ context }, use) => {
    // Cookies go by host, whatever the port.
    await context.clearCookies();
    const server = new Server();
    await use(server);
    await server.remove();
  },
});

/** Runs axe on the page as it is, in both themes. With SCREENSHOTS set to a folder, it saves a picture of each. */
export async function expectAccessible(page: Page, name: string) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    const found = await page.evaluate(async (first) => {
      // Colours in the middle of a transition are not the screen's.
      for (const animation of document.getAnimations()) {
        if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
      }
      // Only colours differ between the themes.
      const only = first ? {} : { runOnly: ["color-contrast", "link-in-text-block"] };
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ["violations"],
        ...only,
      });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
    }, colorScheme === "dark");
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
}
