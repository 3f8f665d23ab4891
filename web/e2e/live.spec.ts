import { dataOf, expect, expectAccessible, test } from "./harness";
import { addCase, rowOf, welcome } from "./runs";

// These browsers have no WebRTC over UDP, so either transport may serve. The Go tests in e2e tell them apart.
test("a run is watched from its execution, the wall and its page, and its recording follows the steps", async ({
  page,
  server,
  project,
}) => {
  const steps = [welcome, { action: "Do as you please", expected: "" }];
  const selection = { cases: [await addCase(server, project, { title: "Watched", steps })] };
  const { id: execution } = await dataOf(
    server.api.POST("/api/projects/{project}/executions", {
      params: { path: { project } },
      body: { selection, environment: "Shop", settings: { ask_seconds: 300, record: "all" } },
    }),
  );
  const playing = page.getByRole("status").filter({ hasText: /^Live/ });

  await page.goto(`/p/${project}/executions/${execution}`);
  await rowOf(page, "Watched").getByRole("button", { name: "Watch live" }).click();
  await expect(playing).toBeVisible();
  await expectAccessible(page, "live-dialog");

  await page.goto(`/p/${project}/live`);
  await expect(playing).toBeVisible();
  await expect(page.getByText("Needs a person")).toBeVisible();
  await expectAccessible(page, "live-wall");

  await page.getByRole("link", { name: "Watched" }).click();
  await expect(page.getByRole("region", { name: "Live picture and control" }).locator(playing)).toBeVisible();
  const run = page.url().split("/").at(-1) ?? "";
  const params = { path: { project, run } };
  await dataOf(server.api.POST("/api/projects/{project}/runs/{run}/cancel", { params }));

  await page.getByRole("button", { name: "Video", exact: true }).click();
  const { result } = await dataOf(server.api.GET("/api/projects/{project}/runs/{run}", { params }));
  const shown = () =>
    page
      .getByLabel("Recording")
      .evaluate((video: HTMLVideoElement) => video.readyState > 1 && Math.round(video.currentTime * 1000));
  await expect.poll(shown).toBe(result.steps[1]?.at_ms);
  await expectAccessible(page, "live-recording");
  await page.keyboard.press("k");
  await expect.poll(shown).toBe(result.steps[0]?.at_ms ?? 0);

  await page.goto(`/p/${project}/live`);
  await expect(page.getByText("Nothing is running")).toBeVisible();
});
