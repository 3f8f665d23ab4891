import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import createClient from "openapi-fetch";
import type { paths } from "@/api/schema";

const binary = join(import.meta.dirname, "../../bin/testhand");

/** This process's variables, without the developer's own Testhand settings and model keys. */
const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^TESTHAND_|_API_KEY$/.test(name) || name === "TESTHAND_BROWSER"),
);

async function fetchOrThrow(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (!response.ok) throw new Error(`${request.method} ${request.url}: ${response.status} ${await response.text()}`);
  return response;
}

/** The body of an answer of Server.api. */
export async function dataOf<T>(reply: Promise<{ data?: T }>): Promise<T> {
  return (await reply).data as T;
}

export async function end(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode) return;
  const force = setTimeout(() => child.kill("SIGKILL"), 20_000);
  child.kill();
  await once(child, "exit");
  clearTimeout(force);
}

/** `testhand serve`, with a data folder and a port of its own. */
export class Server {
  url = "";
  /** What it has printed since it last started, without its log. */
  printed = "";
  log = "";
  readonly adminToken = randomUUID();
  readonly shopPassword = randomUUID();
  readonly folder = mkdtempSync(join(tmpdir(), "testhand-e2e-"));
  private process?: ChildProcess;

  /** The API as an administrator. A refusal throws. */
  get api() {
    const headers = { Authorization: `Bearer ${this.adminToken}` };
    return createClient<paths>({ baseUrl: this.url, headers, fetch: fetchOrThrow });
  }

  /** The last address that it printed. */
  get link(): string {
    return this.printed.match(/http:\S+/g)?.at(-1) ?? "";
  }

  /** Runs testhand in the server's folder. */
  spawn(words: string[], variables: Record<string, string>) {
    const child = spawn(binary, words, { cwd: this.folder, env: { ...cleanEnv, ...variables } });
    child.stderr.on("data", (text) => (this.log += text));
    return child;
  }

  /** Starting again keeps the data and the port. */
  async start(...flags: string[]) {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = this.spawn(["serve", "--listen", listen, ...flags], {
      TESTHAND_ADMIN_TOKEN: this.adminToken,
      TESTHAND_DEMO_PASSWORD: this.shopPassword,
    });
    this.process = child;
    this.printed = "";
    child.stdout.on("data", (text) => (this.printed += text));
    await expect.poll(() => this.link || child.exitCode !== null, { intervals: [20] }).toBeTruthy();
    if (!this.link) throw new Error(`The server did not start: ${this.log}`);
    this.url = new URL(this.link).origin;
    // It answers only once it has printed everything.
    await fetchOrThrow(new Request(`${this.url}/healthz`));
  }

  async stop() {
    if (this.process) await end(this.process);
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
