import { Checkbox, Input, NativeSelect, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { type Fields, needed } from "@/ui/Form";
import { Notice } from "@/ui/states";
import { Flag } from "./parts";
import classes from "./settings.module.css";

type Destination = Schemas["Destination"];
type Event = Destination["events"][number];

export const kinds = { mail: "Mail", slack: "Slack", webhook: "Webhook" };

const blank: Destination = {
  id: "",
  updated_at: 0,
  name: "",
  kind: "mail",
  events: ["execution.finished", "run.needs_person", "schedule.missed"],
  only_sets: true,
};

export function DestinationDialog({ stored, onClose }: { stored: Destination | undefined; onClose: () => void }) {
  const { project } = useProject();
  const canMail = $api.useQuery("get", "/api/site").data?.mail;
  const [destination, setDestination] = useState(stored ?? blank);
  const change = (part: Partial<Destination>) => setDestination({ ...destination, ...part });
  const { id, kind, events } = destination;
  const save = useMutation({
    mutationFn: (body: Schemas["DestinationChange"]) =>
      id
        ? api.PUT("/api/projects/{project}/destinations/{id}", { params: { path: { project, id } }, body })
        : api.POST("/api/projects/{project}/destinations", { params: { path: { project } }, body }),
    meta: { inline: true },
    gcTime: 0,
    onSuccess: onClose,
  });
  function submit(field: Fields) {
    const recipients = field("recipients").match(/[^\s,;]+/g) ?? [];
    save.mutate({ ...destination, name: field("name"), recipients, url: field("url"), secret: field("secret") });
  }
  const input = (name: string) => ({ ...needed, name, error: fieldError(save.error, name) });
  const hidden = { required: !stored, autoComplete: "off" };
  const event = (name: Event) => ({
    checked: events.includes(name),
    onChange: () => change({ events: events.includes(name) ? events.filter((e) => e !== name) : [...events, name] }),
  });
  const only = (key: "only_sets" | "only_problems") => ({
    ml: 28,
    checked: !!destination[key],
    disabled: !events.includes("execution.finished"),
    onChange: () => change({ [key]: !destination[key] }),
  });
  return (
    <FormDialog
      title={stored ? "Edit destination" : "New destination"}
      action="Save"
      width={540}
      saving={save}
      shown={["name", "recipients", "url", "secret"]}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className={classes.fields}>
        <TextInput
          {...input("name")}
          label="Name"
          placeholder="QA team"
          defaultValue={stored?.name}
          maxLength={100}
          data-autofocus
        />
        <NativeSelect
          label="Send by"
          data={Object.entries(kinds).map(([value, label]) => ({ value, label }))}
          value={kind}
          disabled={!!stored}
          onChange={({ target }) => change({ kind: target.value as Destination["kind"] })}
        />
      </div>
      {kind === "mail" && canMail === false && (
        <Notice tone="blocked">
          This server sends no mail yet. It needs to be started with <Flag>--smtp</Flag> and <Flag>--smtp-from</Flag>.
        </Notice>
      )}
      {kind === "mail" ? (
        <TextInput
          key="recipients"
          {...input("recipients")}
          label="Addresses"
          description="Up to 20, with commas between them."
          defaultValue={stored?.recipients?.join(", ")}
        />
      ) : (
        <TextInput
          key="url"
          {...input("url")}
          {...hidden}
          type="url"
          label="URL"
          description={`${kind === "slack" ? "Of an incoming webhook. " : ""}It is kept encrypted, and not shown again.`}
          placeholder={stored && `${stored.origin}/… (unchanged)`}
          maxLength={2000}
        />
      )}
      {kind === "webhook" && (
        <PasswordInput
          {...input("secret")}
          {...hidden}
          autoComplete="new-password"
          label="Secret"
          description="At least 16 characters. The receiver checks each request's signature with it."
          placeholder={stored && "Unchanged"}
          maxLength={200}
        />
      )}
      <Input.Wrapper label="Tell when" labelElement="div">
        <Stack gap={10} mt={6}>
          <Checkbox {...event("execution.finished")} label="An execution finishes" />
          <Checkbox {...only("only_sets")} label="Only if it is of a set" />
          <Checkbox {...only("only_problems")} label="Only if something is failing, flaky or newly fixed" />
          <Checkbox {...event("run.needs_person")} label="A run needs a person" />
          <Checkbox {...event("schedule.missed")} label="A schedule starts nothing" />
        </Stack>
      </Input.Wrapper>
    </FormDialog>
  );
}
