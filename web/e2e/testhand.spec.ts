import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "./harness";
import { end } from "./server";

test("Testhand carries out cases.csv on its own web app, with no model", async ({
  server,
  project,
  administrator,
}, info) => {
  test.slow();
  const flags = ["--param", `baseUrl=${server.url}`, "--param", `project=${project}`, "--out", info.outputPath()];
  const run = server.spawn(
    ["run", join(import.meta.dirname, "cases.csv"), ...flags, "--memory", "off", "--step-timeout", "20s"],
    {
      TESTHAND_CREDENTIAL_ADMINISTRATOR_USERNAME: administrator.email,
      TESTHAND_CREDENTIAL_ADMINISTRATOR_PASSWORD: administrator.password,
    },
  );
  let printed = "";
  run.stdout.on("data", (text) => (printed += text));
  const [code] = await once(run, "close", { signal: AbortSignal.timeout(240_000) }).finally(() => end(run));
  expect(code, printed).toBe(0);
});
