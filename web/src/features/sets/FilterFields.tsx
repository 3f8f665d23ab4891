import { MultiSelect, NativeSelect, TextInput } from "@mantine/core";
import type { Schemas } from "@/api/client";
import { oneOf } from "@/app/search";
import { useFolders, useNames } from "@/features/cases/listing";
import { lastVerdicts } from "@/features/cases/routes";
import classes from "@/features/settings/settings.module.css";
import { lookOf } from "@/ui/Verdict";

type Filter = Schemas["CaseFilter"];

export function FilterFields({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }) {
  const folders = useFolders().data?.map(({ path }) => path);
  const tags = useNames("tags");
  const priorities = useNames("priorities");
  const select = (label: string, key: "folder" | "priority", names: string[] = []) => (
    <NativeSelect
      label={label}
      data={[{ value: "", label: "Any" }, ...new Set([...names, filter[key] ?? ""].filter(Boolean))]}
      value={filter[key] ?? ""}
      onChange={({ target }) => onChange({ ...filter, [key]: target.value || undefined })}
    />
  );
  return (
    <div className={classes.fields}>
      {select("Folder", "folder", folders)}
      <MultiSelect
        label="With all these tags"
        placeholder={filter.tags?.length ? undefined : "Any"}
        searchable
        maxValues={20}
        limit={50}
        data={tags}
        value={filter.tags ?? []}
        onChange={(chosen) => onChange({ ...filter, tags: chosen })}
      />
      {select("Priority", "priority", priorities)}
      <NativeSelect
        label="Last result"
        data={[{ value: "", label: "Any" }, ...lastVerdicts.map((value) => ({ value, label: lookOf(value).label }))]}
        value={filter.last_verdict ?? ""}
        onChange={({ target }) => onChange({ ...filter, last_verdict: oneOf(target.value, lastVerdicts) })}
      />
      <TextInput
        label="With these words"
        placeholder="Any"
        maxLength={200}
        value={filter.search ?? ""}
        onChange={({ target }) => onChange({ ...filter, search: target.value || undefined })}
      />
    </div>
  );
}
