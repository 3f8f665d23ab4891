import type { Settings } from "./layers";

type Browser = NonNullable<Settings["browser"]>;
export type Value = string | number | boolean | string[] | undefined;
export type Choice = [value: string | number | boolean, label: string];

/** A setting, as the form edits it and as a summary words it. */
export interface Field {
  /** Its place in the API's settings. */
  path: Exclude<keyof Settings, "parameters" | "guidance" | "browser"> | `browser.${keyof Browser}`;
  label: string;
  /** What holds when no layer sets it, in words. */
  otherwise: string;
  hint?: string;
  choices?: Choice[];
  /** It is a number, stored as this many times what is shown. */
  scale?: number;
  list?: boolean;
}

const yesNo: Choice[] = [
  [true, "Yes"],
  [false, "No"],
];

export const pool: Field = { path: "pool", label: "Pool of robots", otherwise: "default" };
export const model: Field = { path: "model", label: "Model", otherwise: "No model", choices: [["none", "No model"]] };
export const credential: Field = { path: "credential", label: "Default credential", otherwise: "None" };
export const folder: Field = { path: "credential_folder", label: "Credential folder", otherwise: "None" };

export const watching: Field[] = [
  {
    path: "record",
    label: "Keep a video",
    otherwise: "Never",
    choices: [
      ["off", "Never"],
      ["failures", "Of runs that do not pass"],
      ["all", "Of every run"],
    ],
  },
  {
    path: "ask_seconds",
    label: "Ask a person when stuck",
    otherwise: "Never",
    choices: [
      [0, "Never"],
      [60, "Wait 1 minute"],
      [300, "Wait 5 minutes"],
      [900, "Wait 15 minutes"],
      [3600, "Wait 1 hour"],
    ],
  },
];

export const running: Field[] = [
  { path: "step_timeout_ms", label: "Seconds to wait for the app", otherwise: "10", scale: 1000 },
  { path: "pace_ms", label: "Seconds between actions", otherwise: "0", scale: 1000 },
  { path: "continue_on_failure", label: "Go on after a failed check", otherwise: "No", choices: yesNo },
  { path: "adapt", label: "Adapt to renamed controls", otherwise: "No", choices: yesNo },
  {
    path: "strictness",
    label: "How strictly the model judges",
    otherwise: "Standard",
    choices: [
      ["strict", "Strict"],
      ["standard", "Standard"],
      ["lenient", "Lenient"],
    ],
  },
  {
    path: "no_recipes",
    label: "Follow and keep recipes",
    otherwise: "Yes",
    choices: [
      [false, "Yes"],
      [true, "No"],
    ],
  },
  { path: "max_step_calls", label: "Most model calls in a step", otherwise: "15", scale: 1 },
  { path: "max_run_tokens", label: "Most tokens in a run", otherwise: "400000", scale: 1 },
];

export const browser: Field[] = [
  { path: "browser.viewport", label: "Window size", otherwise: "1280x720", hint: "Width x height" },
  { path: "browser.device", label: "Phone or tablet", otherwise: "None", hint: "Such as iPhone 15" },
  { path: "browser.locale", label: "Language", otherwise: "The robot's", hint: "Such as en-GB" },
  { path: "browser.time_zone", label: "Time zone", otherwise: "The robot's", hint: "Such as Europe/Oslo" },
  { path: "browser.geolocation", label: "Location", otherwise: "None", hint: "Such as 59.91,10.75" },
  {
    path: "browser.insecure",
    label: "Accept any certificate",
    otherwise: "No",
    hint: "For a test site with its own",
    choices: yesNo,
  },
  {
    path: "browser.allowed_hosts",
    label: "The only hosts that pages may reach",
    otherwise: "Any",
    hint: "Such as *.example.com",
    list: true,
  },
];

export const allFields = [pool, model, credential, folder, ...watching, ...running, ...browser];

const browserKey = ({ path }: Field) => path.split(".")[1] as keyof Browser | undefined;

export function read(settings: Settings, field: Field): Value {
  const key = browserKey(field);
  return key ? settings.browser?.[key] : (settings[field.path as keyof Settings] as Value);
}

function withKey<T extends object>(object: T, key: string, value: unknown): T {
  const others = Object.entries(object).filter(([other]) => other !== key);
  return Object.fromEntries(value === undefined ? others : [...others, [key, value]]) as T;
}

/** Undefined takes the setting out, so that it is inherited. */
export function write(settings: Settings, field: Field, value: Value): Settings {
  const key = browserKey(field);
  return key
    ? { ...settings, browser: withKey(settings.browser ?? {}, key, value) }
    : withKey(settings, field.path, value);
}

export function inWords(field: Field, value: Value): string {
  if (value === undefined) return field.otherwise;
  if (Array.isArray(value)) return value.join(", ");
  return field.choices?.find(([choice]) => choice === value)?.[1] ?? String(field.scale ? +value / field.scale : value);
}
