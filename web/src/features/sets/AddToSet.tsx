import { NativeSelect, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useProject } from "@/api/me";
import { FormDialog } from "@/ui/Dialog";
import { type Fields, needed } from "@/ui/Form";
import { count } from "@/ui/format";
import { toast } from "@/ui/toast";
import { blankSet, joined, saveSet, useSetsQuery } from "./queries";

/** Adds cases to a set, or makes a set of them. Mount it only while it is open. */
export function AddToSet({ cases, onClose }: { cases: string[]; onClose: () => void }) {
  const { project } = useProject();
  const sets = useSetsQuery().data ?? [];
  const [chosen, setChosen] = useState("");
  const save = useMutation({
    meta: { inline: true },
    mutationFn(field: Fields) {
      const set = sets.find(({ id }) => id === chosen) ?? { ...blankSet, name: field("name") };
      return saveSet(project, { ...set, selection: { ...set.selection, cases: joined(set.selection.cases, cases) } });
    },
    onSuccess({ name }) {
      toast(`Added ${count(cases.length, "case")} to ${name}.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Add ${count(cases.length, "case")} to a set`}
      action="Add"
      saving={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      {sets.length > 0 && (
        <NativeSelect
          label="Set"
          data={[{ value: "", label: "A new set" }, ...sets.map(({ id, name }) => ({ value: id, label: name }))]}
          value={chosen}
          onChange={({ target }) => setChosen(target.value)}
        />
      )}
      {!chosen && (
        <TextInput
          {...needed}
          name="name"
          label="Name of the new set"
          placeholder="Smoke tests"
          maxLength={100}
          autoComplete="off"
          data-autofocus
        />
      )}
    </FormDialog>
  );
}
