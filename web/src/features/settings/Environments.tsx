import { TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Globe } from "lucide-react";
import { useState } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery, useProjectQuery } from "@/api/project";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { addressOf } from "./layers";
import { type EditorProps, NamedSection } from "./NamedSection";
import { RunSettingsForm } from "./RunSettingsForm";
import { SettingsSummary } from "./SettingsSummary";

export function Environments() {
  const { project } = useProject();
  const remove = $api.useMutation("delete", "/api/projects/{project}/environments/{id}");
  return (
    <NamedSection
      title="Environments"
      text="An environment is a place to run cases: the app's address, and the values and browser that go with it."
      noun="environment"
      query={useEnvironmentsQuery()}
      empty={{ icon: Globe, title: "No environments yet", text: "Most teams start with one, for their test site." }}
      summary={({ settings }) => addressOf(settings) ?? "No address of its own"}
      view={({ settings }) => <SettingsSummary settings={settings} />}
      Editor={Editor}
      afterRemoval="The results of runs in it stay."
      onRemove={(id) => remove.mutate({ params: { path: { project, id } } })}
    />
  );
}

function Editor({ stored, onClose }: EditorProps<Schemas["Environment"]>) {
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
