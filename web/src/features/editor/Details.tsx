import { Autocomplete, Stack, Switch, TagsInput, TextInput } from "@mantine/core";
import { FolderInput } from "@/features/cases/FolderInput";
import { useNames } from "@/features/cases/listing";
import { fieldError } from "@/ui/errors";
import { type Draft, isComponentTag } from "./draft";
import type { Change } from "./useDraft";

export function Details({
  draft,
  change,
  readOnly,
  error,
}: {
  draft: Draft;
  change: Change;
  readOnly: boolean;
  error: unknown;
}) {
  const tags = useNames("tags").filter((tag) => !isComponentTag(tag));
  const priorities = useNames("priorities");
  const input = { size: "xs", readOnly };
  const componentTags = draft.tags.filter(isComponentTag);
  const otherTags = draft.tags.filter((tag) => !isComponentTag(tag));
  return (
    <Stack gap={10}>
      <TextInput
        {...input}
        label="ID"
        placeholder="Given when you save"
        maxLength={200}
        value={draft.id}
        error={fieldError(error, "case.id")}
        onChange={({ target }) => change("id", target.value)}
      />
      <FolderInput {...input} value={draft.folder} onChange={(folder) => change("folder", folder)} />
      <Autocomplete
        {...input}
        label="Priority"
        placeholder="None"
        maxLength={50}
        data={priorities.length > 0 ? priorities : ["High", "Medium", "Low"]}
        openOnFocus={false}
        value={draft.priority}
        onChange={(priority) => change("priority", priority)}
      />
      <TagsInput
        {...input}
        label="Tags"
        data={tags}
        limit={50}
        openOnFocus={false}
        value={otherTags}
        onChange={(next) => change("tags", [...next, ...componentTags])}
      />
      <TagsInput
        {...input}
        label="References"
        value={draft.references}
        onChange={(next) => change("references", next)}
      />
      <TextInput
        {...input}
        label="Lock"
        description="Cases that share it take turns."
        placeholder="None"
        maxLength={100}
        value={draft.lock}
        onChange={({ target }) => change("lock", target.value)}
      />
      {(!readOnly || draft.manual) && (
        <Switch
          size="xs"
          mt={4}
          label="Manual"
          description="A person runs it, not a robot."
          disabled={readOnly}
          checked={draft.manual}
          onChange={({ target }) => change("manual", target.checked)}
        />
      )}
      {(!readOnly || componentTags.length > 0) && (
        <Switch
          size="xs"
          label="Component"
          description="Other cases call its steps."
          disabled={readOnly}
          checked={componentTags.length > 0}
          onChange={({ target }) => change("tags", target.checked ? [...otherTags, "component"] : otherTags)}
        />
      )}
    </Stack>
  );
}
