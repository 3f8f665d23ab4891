import type { Schemas } from "@/api/client";

/** One layer of run settings: a project's, an environment's or a request's. What it leaves out is inherited. */
export type Settings = Schemas["RunSettings"];
export type Parameters = Record<string, string>;

export const baseUrl = "baseUrl";

/** How long a stuck run waits for a person who has offered help with one click. */
export const usualAskSeconds = 300;

/** Names that differ only in letter case, spaces, dashes and underscores are one parameter. */
export const nameKey = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

export const isAddress = (name: string) => nameKey(name) === nameKey(baseUrl);

/** The server returns a secret parameter encrypted, and takes it back as it is. */
export const isEncrypted = (value: string) => value.startsWith("encrypted:");

export function parameterOf(parameters: Parameters | undefined, name: string): string | undefined {
  return Object.entries(parameters ?? {}).find(([other]) => nameKey(other) === nameKey(name))?.[1];
}

export const addressOf = (settings: Settings | undefined) => parameterOf(settings?.parameters, baseUrl);

/** Reads an address as a run does: with no scheme it is https, unless it is on the robot's own machine. */
export function urlOf(address = ""): URL | undefined {
  const scheme = /^(localhost([:/]|$)|127\.)/.test(address) ? "http" : "https";
  const whole = address.includes("://") ? address : `${scheme}://${address}`;
  return URL.canParse(whole) ? new URL(whole) : undefined;
}

/** Joins layers as the server does, each outranking the one before. */
export function layered(...layers: (Settings | undefined)[]): Settings {
  const parameters = layers.flatMap((layer) => Object.entries(layer?.parameters ?? {}));
  return Object.assign({}, ...layers, {
    parameters: Object.fromEntries(new Map(parameters.map((entry) => [nameKey(entry[0]), entry])).values()),
    browser: Object.assign({}, ...layers.map((layer) => layer?.browser)),
  });
}
