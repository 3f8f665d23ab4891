import { TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Globe } from "lucide-react";
import { useState } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Dialog, FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { EmptyState, Loaded } from "@/ui/states";
import { addressOf } from "./layers";
import { useOpened } from "./opened";
import { AddButton, Item, ItemButton, List, RemoveButton, Section } from "./parts";
import { useEnvironmentsQuery, useProjectQuery } from "./queries";
import { RunSettingsForm } from "./RunSettingsForm";
import { SettingsSummary } from "./SettingsSummary";

type Environment = Schemas["Environment"];

export function Environments() {
  const { project, canEdit } = useProject();
  const { opened, open, close } = useOpened();
  const query = useEnvironmentsQuery();
  const remove = $api.useMutation("delete", "/api/projects/{project}/environments/{id}");
  const shown = query.data?.find(({ id }) => id === opened);
  return (
    <Section
      title="Environments"
      text="An environment is a place to run cases: the app's address, and the values and browser that go with it."
      action={canEdit && <AddButton onClick={() => open("new")}>New environment</AddButton>}
    >
      <Loaded query={query}>
        {(environments) =>
          environments.length === 0 ? (
            <EmptyState
              icon={Globe}
              title="No environments yet"
              text="Most teams start with one, for their test site."
            />
          ) : (
            <List label="Environments">
              {environments.map(({ id, name, settings }) => (
                <Item key={id} title={name} text={addressOf(settings) ?? "No address of its own"}>
                  <ItemButton verb={canEdit ? "Edit" : "View"} name={name} onClick={() => open(id)} />
                  {canEdit && (
                    <RemoveButton
                      name={name}
                      text="The results of runs in it stay."
                      onConfirm={() => remove.mutate({ params: { path: { project, id } } })}
                    />
                  )}
                </Item>
              ))}
            </List>
          )
        }
      </Loaded>
      {canEdit && (shown || opened === "new") && <Editor key={opened} stored={shown} onClose={close} />}
      {!canEdit && shown && (
        <Dialog title={shown.name} onClose={close} width={560}>
          <SettingsSummary settings={shown.settings} />
        </Dialog>
      )}
    </Section>
  );
}

function Editor({ stored, onClose }: { stored: Environment | undefined; onClose: () => void }) {
  const { project } = useProject();
  const [body, setBody] = useState(stored ?? { id: "", name: "", updated_at: 0 });
  const inherited = useProjectQuery().data?.settings;
  const save = useMutation({
    mutationFn: () =>
      body.id
        ? api.PUT("/api/projects/{project}/environments/{id}", { params: { path: { project, id: body.id } }, body })
        : api.POST("/api/projects/{project}/environments", { params: { path: { project } }, body }),
    meta: { inline: true },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={stored ? "Edit environment" : "New environment"}
      action="Save"
      width={600}
      saving={save}
      shown={["name", "settings"]}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        label="Name"
        placeholder="Staging"
        value={body.name}
        onChange={({ target }) => setBody({ ...body, name: target.value })}
        maxLength={100}
        error={fieldError(save.error, "name")}
        data-autofocus
      />
      <RunSettingsForm
        project={project}
        value={body.settings ?? {}}
        onChange={(settings) => setBody({ ...body, settings })}
        inherited={inherited}
        error={save.error}
      />
    </FormDialog>
  );
}
