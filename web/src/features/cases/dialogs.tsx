import { TagsInput, TextInput } from "@mantine/core";
import { useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { FormDialog } from "@/ui/Dialog";
import { count } from "@/ui/format";
import { toast } from "@/ui/toast";
import { FolderInput } from "./FolderInput";
import { useListing, useNames } from "./listing";

const reporting = (did: string, done: () => void) => ({
  meta: { inline: true },
  onSuccess({ changed }: { changed: number }) {
    toast(`${did} ${count(changed, "case")}.`);
    done();
  },
});

interface BulkProps {
  cases: string[];
  onClose: () => void;
}

export function MoveDialog({ cases, onClose }: BulkProps) {
  const { project } = useProject();
  const [folder, setFolder] = useState("");
  const move = $api.useMutation("post", "/api/projects/{project}/cases/move", reporting("Moved", onClose));
  return (
    <FormDialog
      title={`Move ${count(cases.length, "case")}`}
      action="Move"
      saving={move}
      onClose={onClose}
      onSubmit={() => move.mutate({ params: { path: { project } }, body: { cases, folder } })}
    >
      <FolderInput
        description="Pick one, or name a new one, such as Shop/Cart."
        value={folder}
        onChange={setFolder}
        data-autofocus
      />
    </FormDialog>
  );
}

export function TagDialog({ cases, onClose }: BulkProps) {
  const { project } = useProject();
  const tags = useNames("tags");
  const [add, setAdd] = useState<string[]>([]);
  const [remove, setRemove] = useState<string[]>([]);
  const tag = $api.useMutation("post", "/api/projects/{project}/cases/tag", reporting("Changed the tags of", onClose));
  return (
    <FormDialog
      title={`Tag ${count(cases.length, "case")}`}
      action="Apply"
      saving={tag}
      onClose={onClose}
      onSubmit={() => tag.mutate({ params: { path: { project } }, body: { cases, add, remove } })}
    >
      <TagsInput label="Add" data={tags} limit={50} value={add} onChange={setAdd} openOnFocus={false} data-autofocus />
      <TagsInput label="Remove" data={tags} limit={50} value={remove} onChange={setRemove} openOnFocus={false} />
    </FormDialog>
  );
}

export function RenameFolderDialog({ from, onClose }: { from: string; onClose: () => void }) {
  const { project } = useProject();
  const { change } = useListing();
  const [typed, setTyped] = useState(from);
  const to = typed
    .split("/")
    .map((part) => part.trim())
    .filter(Boolean)
    .join("/");
  const follow = () => {
    onClose();
    void change({ folder: to || undefined });
  };
  const move = $api.useMutation("post", "/api/projects/{project}/folders/move", reporting("Moved", follow));
  return (
    <FormDialog
      title="Rename or move the folder"
      action="Save"
      saving={move}
      onClose={onClose}
      onSubmit={() => move.mutate({ params: { path: { project } }, body: { from, to } })}
    >
      <TextInput
        label="Path"
        description="Such as Shop/Cart. If that folder exists, the two are merged."
        maxLength={500}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        data-autofocus
      />
    </FormDialog>
  );
}
