import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// The worker and the servers inherit it.
process.env.TESTHAND_BROWSER ||= execFileSync("go", ["run", "./findbrowser"], {
  cwd: import.meta.dirname,
  encoding: "utf8",
});

export default defineConfig({
  workers: 1,
  timeout: 90_000,
  globalTimeout: 10 * 60_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  outputDir: "../../bin/e2e",
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.TESTHAND_BROWSER,
      args: [
        // Everything stays on loopback. A page from plain.test is one that came over plain http.
        "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
      ],
    },
  },
});
