import { MultiSelect, TextInput } from "@mantine/core";
import { FolderLock } from "lucide-react";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useMeQuery } from "@/api/me";
import { everything } from "@/api/project";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { EmptyState, Loaded } from "@/ui/states";
import { useOpened } from "./opened";
import { AddButton, Item, ItemButton, List, RemoveButton, Section } from "./parts";

type Folder = Schemas["CredentialFolder"];

function useGrantees() {
  const projects = useMeQuery().data?.projects ?? [];
  const users = $api.useQuery("get", "/api/users", everything).data?.items ?? [];
  return {
    projects: projects.map(({ id, name }) => ({ value: id, label: name })),
    users: users.map(({ id, name, email }) => ({ value: id, label: name === email ? name : `${name} (${email})` })),
  };
}

// A folder may be called "new".
const idOf = ({ name }: Folder) => `/${name}`;

export function Folders() {
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/credential-folders");
  const remove = $api.useMutation("delete", "/api/credential-folders/{folder}");
  const { projects, users } = useGrantees();
  const names = new Map([...projects, ...users].map(({ value, label }) => [value, label]));
  const grantees = (folder: Folder) =>
    [...folder.projects, ...folder.users].flatMap((id) => names.get(id) ?? []).join(", ");
  const shown = query.data?.find((folder) => idOf(folder) === opened);
  return (
    <Section
      title="Credential folders"
      text="A folder holds credentials, and says who may run cases with them. Each project gets one of its own. Make another to share accounts between projects, or to keep some for a few people."
      action={<AddButton onClick={() => open("new")}>New folder</AddButton>}
    >
      <Loaded query={query}>
        {(folders) =>
          folders.length === 0 ? (
            <EmptyState icon={FolderLock} title="No folders" text="Credentials can be added once there is one." />
          ) : (
            <List label="Credential folders">
              {folders.map((folder) => (
                <Item key={folder.name} title={folder.name} text={`For ${grantees(folder) || "administrators only"}`}>
                  <ItemButton verb="Edit" name={folder.name} onClick={() => open(idOf(folder))} />
                  <RemoveButton
                    name={folder.name}
                    text="Its sealed credentials are deleted too, and runs that use it will not start. What is in Vault stays."
                    onConfirm={() => remove.mutate({ params: { path: { folder: folder.name } } })}
                  />
                </Item>
              ))}
            </List>
          )
        }
      </Loaded>
      {query.data && (shown || opened === "new") && (
        <Editor key={opened} stored={shown} all={query.data} onClose={close} />
      )}
    </Section>
  );
}

function Editor({ stored, all, onClose }: { stored: Folder | undefined; all: Folder[]; onClose: () => void }) {
  const [body, setBody] = useState<Folder>(stored ?? { name: "", projects: [], users: [] });
  const { projects, users } = useGrantees();
  const save = $api.useMutation("put", "/api/credential-folders/{folder}", {
    meta: { inline: true },
    onSuccess: onClose,
  });
  const folder = body.name.trim();
  const taken = !stored && all.some(({ name }) => name === folder);
  return (
    <FormDialog
      title={stored ? `Who may use ${stored.name}` : "New folder"}
      action="Save"
      width={520}
      saving={save}
      shown={["name"]}
      onSubmit={() => taken || save.mutate({ params: { path: { folder } }, body })}
      onClose={onClose}
    >
      {!stored && (
        <TextInput
          {...needed}
          label="Name"
          value={body.name}
          onChange={({ target }) => setBody({ ...body, name: target.value })}
          pattern="[^\/]*[^\/. ][^\/]*"
          title="Letters and digits, with spaces, dots, dashes or @ between them"
          maxLength={100}
          error={taken ? "There is a folder of that name." : fieldError(save.error, "name")}
          data-autofocus
        />
      )}
      <MultiSelect
        label="Projects"
        description="Their testers and admins may use it there."
        data={projects}
        value={body.projects}
        onChange={(projects) => setBody({ ...body, projects })}
        searchable
      />
      <MultiSelect
        label="People"
        description="They may use it in any project where they are a tester or an admin."
        data={users}
        limit={50}
        value={body.users}
        onChange={(users) => setBody({ ...body, users })}
        searchable
      />
    </FormDialog>
  );
}
