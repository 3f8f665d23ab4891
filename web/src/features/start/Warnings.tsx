import { Button, NativeSelect, Stack } from "@mantine/core";
import { Fragment } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useCredentialsQuery } from "@/api/project";
import { usualAskSeconds } from "@/features/settings/layers";
import { count } from "@/ui/format";
import { TextLink } from "@/ui/links";
import { Notice } from "@/ui/states";
import { usableCredentials } from "./credentials";
import type { Start } from "./useStart";

export interface NewCredential {
  list: Schemas["CredentialList"];
  name: string | undefined;
}

interface Props {
  start: Start;
  pools: Schemas["Pool"][] | undefined;
  models: string[] | undefined;
  onAddCredential: (credential: NewCredential) => void;
}

const credentialsShown = 4;
/** As many as the server names. */
const casesNamed = 10;

/** What would keep runs from a verdict. None of it forbids starting. */
export function Warnings({ start: { preview, settings, choices, choose }, pools, models, onAddCredential }: Props) {
  const { project, isAdmin, isAdministrator } = useProject();
  const list = useCredentialsQuery(settings.credential_folder).data;
  const needs = preview.data;
  if (!needs || needs.runs === needs.manual) return null;
  const pool = settings.pool ?? "default";
  const usable = usableCredentials(list, pool);
  const lacking = list ? needs.credentials.filter((name) => !usable.includes(name)) : [];
  const link = (section: string, words: string) => (
    <TextLink to="/p/$project/settings/{-$section}" params={{ project, section }} target="_blank" underline="always">
      {words}
    </TextLink>
  );
  const add = (name: string | undefined) =>
    isAdmin &&
    list?.folder && (
      <Button
        variant="default"
        size="xs"
        aria-label={`Add the credential ${name ?? ""}`.trim()}
        onClick={() => onAddCredential({ list, name })}
      >
        Add
      </Button>
    );
  const askAdmin = !isAdmin && " An admin of this project can add it.";
  const accounts = (
    <NativeSelect
      size="xs"
      aria-label="Sign in as"
      data={[{ value: "", label: "Sign in as…" }, ...usable]}
      value=""
      onChange={({ target }) => choose({ settings: { ...choices.settings, credential: target.value } })}
    />
  );
  const heldUp = pools?.some(({ name, obstacle }) => name === pool && obstacle);
  const warnings = [
    pools && !pools.some(({ name, robots }) => name === pool && robots > 0) && (
      <Notice key="pool" tone="blocked">
        No robot of the pool “{pool}” {heldUp ? "takes runs" : "is online"}, so the runs will wait for one.{" "}
        {link("robots", "See the robots")}
      </Notice>
    ),
    ...lacking.slice(0, credentialsShown).map((name) => (
      <Notice key={`credential ${name}`} tone="blocked" action={add(name)}>
        The credential “{name}” is missing, so the cases that use it will be blocked.{askAdmin}
      </Notice>
    )),
    lacking.length > credentialsShown && (
      <Notice key="more" tone="blocked">
        Also missing: {lacking.slice(credentialsShown).join(", ")}.
      </Notice>
    ),
    needs.need_account > 0 && (
      <Notice key="account" tone="blocked" action={usable.length > 0 ? accounts : add(undefined)}>
        Steps in {count(needs.need_account, "case")} sign in without naming a credential.
        {usable.length === 0 && askAdmin}
      </Notice>
    ),
    needs.need_model > 0 && (settings.model ?? "none") === "none" && !settings.ask_seconds && (
      <Notice
        key="model"
        action={
          <Button
            variant="default"
            size="xs"
            onClick={() => choose({ settings: { ...choices.settings, ask_seconds: usualAskSeconds } })}
          >
            Ask me when stuck
          </Button>
        }
      >
        Steps in {count(needs.need_model, "case")} need plainer words, a model or a person:{" "}
        {needs.unread?.map(({ id, key }, place) => (
          <Fragment key={key}>
            {place > 0 && ", "}
            {id ? (
              <TextLink
                to="/p/$project/cases/$case"
                params={{ project, case: id }}
                target="_blank"
                underline="always"
                style={{ whiteSpace: "nowrap" }}
              >
                {key}
              </TextLink>
            ) : (
              key
            )}
          </Fragment>
        ))}
        {needs.unread?.length === casesNamed && needs.need_model > casesNamed ? " and more. " : ". "}
        {models?.length ? "Choose a model below." : isAdministrator && <>You can {link("models", "allow a model")}.</>}
      </Notice>
    ),
  ].filter(Boolean);
  return warnings.length > 0 && <Stack gap={6}>{warnings}</Stack>;
}
