import { Text, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Signpost } from "lucide-react";
import { useState } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject } from "@/api/project";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { type EditorProps, NamedSection } from "./NamedSection";

export function Guidance() {
  const { project } = useProject();
  const query = $api.useQuery("get", "/api/projects/{project}/guidance", useInProject());
  const remove = $api.useMutation("delete", "/api/projects/{project}/guidance/{id}");
  return (
    <NamedSection
      title="Guidance"
      text="Notes that tell the model about your app, as you would tell a new colleague. They are sent to the model, so keep secrets out."
      noun="note"
      query={query}
      empty={{
        icon: Signpost,
        title: "No guidance yet",
        text: "A note helps where the model loses its way, such as “Orders are under the Operations menu”.",
      }}
      summary={({ text }) => text}
      view={({ text }) => <Text style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>{text}</Text>}
      Editor={Editor}
      afterRemoval="New runs go without it."
      onRemove={(id) => remove.mutate({ params: { path: { project, id } } })}
    />
  );
}

function Editor({ stored, onClose }: EditorProps<Schemas["Guidance"]>) {
  const { project } = useProject();
  const [note] = useState(stored ?? { id: "", name: "", text: "", updated_at: 0 });
  const save = useMutation({
    mutationFn: (body: typeof note) =>
      body.id
        ? api.PUT("/api/projects/{project}/guidance/{id}", { params: { path: { project, id: body.id } }, body })
        : api.POST("/api/projects/{project}/guidance", { params: { path: { project } }, body }),
    meta: { inline: true },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={stored ? "Edit note" : "New note"}
      action="Save"
      width={560}
      saving={save}
      shown={["name", "text"]}
      onSubmit={(field) => save.mutate({ ...note, name: field("name"), text: field("text") })}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="name"
        label="Name"
        placeholder="Menus"
        defaultValue={note.name}
        maxLength={100}
        error={fieldError(save.error, "name")}
        data-autofocus
      />
      <Textarea
        {...needed}
        name="text"
        label="Note"
        defaultValue={note.text}
        rows={8}
        resize="vertical"
        maxLength={20_000}
        error={fieldError(save.error, "text")}
      />
    </FormDialog>
  );
}
