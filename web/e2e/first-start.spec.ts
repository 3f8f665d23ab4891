import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./harness";

const password = "a few plain words";

const passwordField = (page: Page, name = "Password") => page.getByLabel(name, { exact: true });

async function signIn(page: Page, email: string, password: string) {
  await page.getByLabel("Email").fill(email);
  await passwordField(page).fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("the first start's link makes an administrator, who invites a colleague", async ({ page, ownServer }) => {
  await ownServer.start("--robots", "0");
  await page.goto(ownServer.url);
  await expect(page.getByText("This server has no administrator yet")).toBeVisible();
  await expectAccessible(page, "sign-in");

  await page.goto(ownServer.link);
  await page.getByLabel("Your name").fill("First");
  await page.getByLabel("Email").fill("first@example.com");
  await passwordField(page).fill("short");
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByText("Choose a password of at least 12 characters.")).toBeVisible();
  await expectAccessible(page, "set-up");
  await passwordField(page).fill(password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("button", { name: "Project: My project" })).toBeVisible();

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Members" }).click();
  await page.getByRole("button", { name: "Add a member" }).click();
  await page.getByLabel("Email").fill("second@example.com");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  const invitation = await page.getByText("/link#").innerText();
  await expectAccessible(page, "invitation-link");

  await page.goto(ownServer.link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await expectAccessible(page, "dead-link");
  await page.goto(invitation);
  await page.getByLabel("Your name").fill("Second");
  await passwordField(page).fill(password);
  await expectAccessible(page, "invitation");
  await page.getByRole("button", { name: "Join" }).click();
  await expect(page.getByRole("button", { name: "Account: Second" })).toBeVisible();
});

test("signing in leads back to the page that was asked for, and never to another site", async ({
  page,
  project,
  signInAs,
}) => {
  const { email, password: first } = await signInAs("tester", project);
  await page.goto("/account");
  await passwordField(page, "Present password").fill(first);
  await passwordField(page, "New password").fill(password);
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Your password is changed")).toBeVisible();

  await page.context().clearCookies();
  await page.goto(`/p/${project}/settings/members`);
  await signIn(page, email, first);
  await expect(page.getByRole("alert")).toHaveText("The email or the password is wrong.");
  await signIn(page, email, password);
  await expect(page.getByRole("heading", { name: "Members" })).toBeVisible();

  await page.goto(`/sign-in?next=//plain.test:${new URL(page.url()).port}/`);
  await signIn(page, email, password);
  await expect(page).toHaveURL(`/p/${project}/cases`);
});

test("somebody in no project is told what to ask for", async ({ page, project, server, signInAs }) => {
  await signInAs("tester", project);
  await server.api.DELETE("/api/projects/{project}", { params: { path: { project } } });
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "You are in no project yet" })).toBeVisible();
  await expectAccessible(page, "no-project");
});

test("the demo's one link signs in, and one click runs its cases", async ({ page, ownServer }) => {
  await ownServer.start("--demo");
  expect(ownServer.printed.match(/http:/g)).toHaveLength(1);
  await page.goto(ownServer.link);
  await expect(page.getByText("Sign in with a valid account")).toBeVisible();
  const cases = page.url();
  await page.getByRole("button", { name: /^Run all/ }).click();
  await expect(page).toHaveURL(/executions/);
  await expect(page.getByRole("img", { name: "12 passed", exact: true })).toBeVisible({ timeout: 75_000 });

  await page.goto(ownServer.link);
  await expect(page).toHaveURL(cases);
});
