import { createContext } from "react";
import type { Schemas } from "@/api/client";
import type { Draft } from "./draft";

/** Something that can follow <<. */
export interface Offer {
  name: string;
  kind: string;
  example?: string;
}

export const Offers = createContext<Offer[]>([]);

/** Splitting by it leaves the placeholders at the odd places. */
export const placeholder = /((?<!\\)(?:<<[^<>\n]+>>|\{\{[^{}\n]+\}\}))/g;

const kinds: Record<Schemas["PlaceholderOffer"]["source"], string> = {
  data_row: "Data row",
  case: "This case",
  noted: "Noted",
  environment: "Environment",
  project: "Project",
  generated: "Made up",
};

export function offersOf(parameters: Schemas["PlaceholderOffer"][], credentials: Schemas["CredentialName"][]): Offer[] {
  const names = credentials.flatMap(({ name, fields = ["username", "password", "totp"] }) => [
    name,
    ...fields.map((field) => `${name}.${field}`),
  ]);
  const offers = parameters.map(({ name, source, example }) => ({ name, example, kind: kinds[source] }));
  return [
    ...offers.filter(({ kind }) => kind !== kinds.generated),
    ...[...new Set(names)].map((name) => ({ name: `credential:${name}`, kind: "Credential" })),
    ...offers.filter(({ kind }) => kind === kinds.generated),
  ];
}

/** The placeholder that is being typed at the caret: where it starts and ends, and what there is of its name. */
export function openPlaceholder(text: string, caret: number) {
  const opened = /(?<!\\)(?:<<|\{\{)([^<>{}\n]*)$/.exec(text.slice(0, caret));
  const rest = /^[^<>{}\n]*(?:>>|\}\})/.exec(text.slice(caret))?.[0] ?? "";
  return opened ? { start: opened.index, end: caret + rest.length, typed: opened[1] ?? "" } : undefined;
}

/** The names of the credentials that some texts use. */
export function credentialsIn(texts: string[]): string[] {
  const inner = texts.flatMap((text) => text.match(placeholder) ?? []).map((found) => found.slice(2, -2).trim());
  return [
    ...new Set(
      inner.flatMap((name) => /^credential\s*:\s*(.*?)(?:\.(?:username|password|totp))?$/i.exec(name)?.[1] ?? []),
    ),
  ];
}

export const credentialsOf = (draft: Draft) =>
  credentialsIn([draft.data, ...draft.preconditions.flat(), ...draft.steps.flat()]);

export const noSuchCredential = (name: string) =>
  `There is no credential named "${name}". Type << and pick one from the list, or have it added in Settings.`;
