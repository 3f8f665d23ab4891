import { Button, Group, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { $api, hasStatus, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject, useProjectQuery } from "@/api/project";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { Form, needed } from "@/ui/Form";
import { FormError, Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { useOpened } from "./opened";
import { Part, Section } from "./parts";
import { RunSettingsForm } from "./RunSettingsForm";
import { SettingsSummary } from "./SettingsSummary";

const defaults = {
  title: "How runs go",
  text: "Every run starts from these. An environment, or whoever starts it, can change them.",
};

export function General() {
  const { isAdmin } = useProject();
  return (
    <Section title="General">
      <Loaded query={useProjectQuery()}>
        {(project) =>
          isAdmin ? (
            <>
              <Editor stored={project} />
              <Deletion name={project.name} />
            </>
          ) : (
            <Part {...defaults}>
              <SettingsSummary settings={project.settings} />
            </Part>
          )
        }
      </Loaded>
    </Section>
  );
}

function Editor({ stored }: { stored: Schemas["Project"] }) {
  // A reload in the background must not take away what has been typed.
  const [edited, setEdited] = useState<Schemas["Project"]>();
  const project = edited ?? stored;
  const request = useInProject();
  const { refetch } = useProjectQuery();
  const save = $api.useMutation("put", "/api/projects/{project}", {
    meta: { inline: true },
    onSuccess: async () => {
      await refetch();
      setEdited(undefined);
      toast("The project is saved.");
    },
  });
  const { error } = save;
  return (
    <Form onSubmit={() => save.mutate({ ...request, body: project })}>
      <TextInput
        {...needed}
        label="Project name"
        value={project.name}
        onChange={({ target }) => setEdited({ ...project, name: target.value })}
        maxLength={100}
        error={fieldError(error, "name")}
      />
      <Part {...defaults}>
        <RunSettingsForm
          key={project.version}
          project={project.id}
          value={project.settings ?? {}}
          onChange={(settings) => setEdited({ ...project, settings })}
          error={error}
        />
      </Part>
      <FormError error={error} shown={["name", "settings"]} />
      <Group gap={12}>
        <Button type="submit" loading={save.isPending}>
          Save
        </Button>
        {hasStatus(error, 409) && fieldError(error, "version") && (
          <Button variant="default" onClick={() => location.reload()}>
            Load it again
          </Button>
        )}
        {edited && <Text c="dimmed">Not saved yet</Text>}
      </Group>
    </Form>
  );
}

function Deletion({ name }: { name: string }) {
  const { opened, open, close } = useOpened();
  const [mistyped, setMistyped] = useState(false);
  const request = useInProject();
  const remove = $api.useMutation("delete", "/api/projects/{project}", {
    meta: { inline: true, quiet: true },
    onSuccess: () => location.assign("/"),
  });
  return (
    <Part title="Delete the project" text="Its cases, results, screenshots and videos go with it, for good.">
      <Group>
        <Button variant="default" c="var(--failed)" onClick={() => open("delete")}>
          Delete project…
        </Button>
      </Group>
      {opened === "delete" && (
        <FormDialog
          title={`Delete ${name}?`}
          action="Delete for good"
          danger
          saving={remove}
          onClose={close}
          onSubmit={(field) => (field("name").trim() === name ? remove.mutate(request) : setMistyped(true))}
        >
          <TextInput
            name="name"
            label="Type the project's name to confirm"
            description="This cannot be undone."
            error={mistyped && "That is not the project's name."}
            onChange={() => setMistyped(false)}
            autoComplete="off"
            data-autofocus
          />
        </FormDialog>
      )}
    </Part>
  );
}
