import { Autocomplete, Stack, Switch, TagsInput, Text, TextInput } from "@mantine/core";
import { FolderInput } from "@/features/cases/FolderInput";
import { useNames } from "@/features/cases/listing";
import { fieldError } from "@/ui/errors";
import { type Draft, isComponentTag } from "./draft";
import type { Change } from "./useDraft";

export function Details({ draft, change, error }: { draft: Draft; change: Change; error: unknown }) {
  const tags = useNames("tags").filter((tag) => !isComponentTag(tag));
  const priorities = useNames("priorities");
  const componentTags = draft.tags.filter(isComponentTag);
  const otherTags = draft.tags.filter((tag) => !isComponentTag(tag));
  return (
    <Stack gap={10}>
      <TextInput
        size="xs"
        label="ID"
        placeholder="Given when you save"
        maxLength={200}
        value={draft.id}
        error={fieldError(error, "case.id")}
        onChange={({ target }) => change("id", target.value)}
      />
      <FolderInput size="xs" value={draft.folder} onChange={(folder) => change("folder", folder)} />
      <Autocomplete
        size="xs"
        label="Priority"
        placeholder="None"
        maxLength={50}
        data={priorities.length > 0 ? priorities : ["High", "Medium", "Low"]}
        openOnFocus={false}
        value={draft.priority}
        onChange={(priority) => change("priority", priority)}
      />
      <TagsInput
        size="xs"
        label="Tags"
        data={tags}
        limit={50}
        openOnFocus={false}
        value={otherTags}
        onChange={(next) => change("tags", [...next, ...componentTags])}
      />
      <TagsInput
        size="xs"
        label="References"
        value={draft.references}
        onChange={(next) => change("references", next)}
      />
      <TextInput
        size="xs"
        label="Lock"
        description="Cases that share it take turns."
        placeholder="None"
        maxLength={100}
        value={draft.lock}
        onChange={({ target }) => change("lock", target.value)}
      />
      <Switch
        size="xs"
        mt={4}
        label="Manual"
        description="A person runs it, not a robot."
        checked={draft.manual}
        onChange={({ target }) => change("manual", target.checked)}
      />
      <Switch
        size="xs"
        label="Component"
        description="Other cases call its steps."
        checked={componentTags.length > 0}
        onChange={({ target }) => change("tags", target.checked ? [...otherTags, "component"] : otherTags)}
      />
    </Stack>
  );
}

/** The details for somebody who cannot change them. */
export function ShownDetails({ draft }: { draft: Draft }) {
  const details = {
    ID: draft.id,
    Folder: draft.folder,
    Priority: draft.priority,
    Tags: draft.tags.join(", "),
    References: draft.references.join(", "),
    Lock: draft.lock,
    "Run by": draft.manual ? "A person" : "A robot",
  };
  return (
    <Stack component="dl" gap={10} m={0} style={{ overflowWrap: "anywhere" }}>
      {Object.entries(details)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <Text component="dt" size="xs" c="dimmed">
              {name}
            </Text>
            <Text component="dd">{value}</Text>
          </div>
        ))}
    </Stack>
  );
}
