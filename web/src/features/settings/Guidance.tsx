import { Text, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Signpost } from "lucide-react";
import { useState } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Dialog, FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { EmptyState, Loaded } from "@/ui/states";
import { useOpened } from "./opened";
import { AddButton, Item, ItemButton, List, RemoveButton, Section } from "./parts";
import { useInProject } from "./queries";

export function Guidance() {
  const { project, canEdit } = useProject();
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/projects/{project}/guidance", useInProject());
  const remove = $api.useMutation("delete", "/api/projects/{project}/guidance/{id}");
  const shown = query.data?.find(({ id }) => id === opened);
  return (
    <Section
      title="Guidance"
      text="Notes that tell the model about your app, as you would tell a new colleague. They are sent to the model, so keep secrets out."
      action={canEdit && <AddButton onClick={() => open("new")}>New note</AddButton>}
    >
      <Loaded query={query}>
        {(notes) =>
          notes.length === 0 ? (
            <EmptyState
              icon={Signpost}
              title="No guidance yet"
              text="A note helps where the model loses its way, such as “Orders are under the Operations menu”."
            />
          ) : (
            <List label="Notes">
              {notes.map(({ id, name, text }) => (
                <Item key={id} title={name} text={text}>
                  <ItemButton verb={canEdit ? "Edit" : "View"} name={name} onClick={() => open(id)} />
                  {canEdit && (
                    <RemoveButton
                      name={name}
                      text="New runs go without it."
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
          <Text style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>{shown.text}</Text>
        </Dialog>
      )}
    </Section>
  );
}

function Editor({ stored, onClose }: { stored: Schemas["Guidance"] | undefined; onClose: () => void }) {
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
