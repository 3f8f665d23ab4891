import { TextInput } from "@mantine/core";
import { useDebouncedState } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useState } from "react";
import { FormDialog } from "@/ui/Dialog";
import { count } from "@/ui/format";
import { CasePicker } from "./CasePicker";
import { type CaseSet, joined, useChangeSelection } from "./queries";

export function AddCases({ set, onClose }: { set: CaseSet; onClose: () => void }) {
  const [search, setSearch] = useDebouncedState("", 150);
  const [picked, setPicked] = useState<string[]>([]);
  const save = useChangeSelection(true);
  const present = new Set(set.selection.cases);
  const add = () =>
    save.mutate({ id: set.id, change: ({ cases }) => ({ cases: joined(cases, picked) }) }, { onSuccess: onClose });
  return (
    <FormDialog
      title={`Add cases to ${set.name}`}
      action={picked.length > 0 ? `Add ${count(picked.length, "case")}` : "Add"}
      width={640}
      saving={save}
      onSubmit={add}
      onClose={onClose}
    >
      <TextInput
        aria-label="Search the cases"
        placeholder="Search"
        leftSection={<Search size={14} />}
        maxLength={200}
        onChange={({ target }) => setSearch(target.value)}
        data-autofocus
      />
      <CasePicker
        label="Cases"
        selection={{ filter: { search } }}
        picked={picked}
        isFixed={({ id }) => present.has(id)}
        onChange={setPicked}
        height={360}
      />
    </FormDialog>
  );
}
