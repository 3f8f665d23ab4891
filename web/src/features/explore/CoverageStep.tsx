import { Button, Checkbox, CloseButton, FileButton, Group, Input, Text, Textarea } from "@mantine/core";
import { Paperclip } from "lucide-react";
import { useRef, useState } from "react";
import { layered } from "@/features/settings/layers";
import { FileDrop } from "@/ui/FileDrop";
import { Notice } from "@/ui/states";
import { fileTypes, flowsOf, type Kind, kinds, maxFiles, maxFlows, refusalOf, type StepProps } from "./assignment";
import classes from "./explore.module.css";

export function CoverageStep(props: StepProps) {
  const { draft, change, inherited, problem } = props;
  const { model = "none" } = layered(inherited, draft.settings);
  return (
    <>
      {model === "none" && (
        <Notice tone="neutral">
          With no model, the explorer writes navigation, sign-in, form and accessibility cases. Flows, notes and files
          need a model.
        </Notice>
      )}
      <Textarea
        label="Flows to cover"
        description={`One on each line (${flowsOf(draft.flows).length} of ${maxFlows}). With none, it finds useful functionality by itself.`}
        placeholder={"Search for a product and open it\nChange the delivery address"}
        autosize
        minRows={3}
        value={draft.flows}
        error={problem("flows")}
        onChange={({ target }) => change({ flows: target.value })}
      />
      <Checkbox.Group
        label="Kinds of case"
        value={draft.kinds}
        error={problem("kinds")}
        onChange={(chosen) => change({ kinds: chosen as Kind[] })}
      >
        <div className={classes.kinds}>
          {Object.entries(kinds).map(([kind, label]) => (
            <Checkbox key={kind} value={kind} label={label} />
          ))}
        </div>
      </Checkbox.Group>
      <Textarea
        label="Notes"
        description="Notes and files go to the model, so leave passwords out."
        autosize
        minRows={2}
        maxLength={8000}
        value={draft.notes}
        error={problem("notes")}
        onChange={({ target }) => change({ notes: target.value })}
      />
      <Files {...props} />
    </>
  );
}

function Files({ draft: { files }, change, problem }: StepProps) {
  const [refusal, setRefusal] = useState<string>();
  const reset = useRef<() => void>(null);
  function keep(next: File[]) {
    const refused = refusalOf(next);
    setRefusal(refused);
    if (!refused) change({ files: next });
    reset.current?.();
  }
  const add = (more: File[]) =>
    keep([...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more]);
  const error = refusal ?? problem("attachments");
  return (
    <div>
      <Group gap={10}>
        <FileButton multiple accept={fileTypes} resetRef={reset} onChange={add}>
          {(button) => (
            <Button {...button} variant="default" leftSection={<Paperclip size={15} />}>
              Attach files
            </Button>
          )}
        </FileButton>
        <Text size="xs" c="dimmed">
          Up to {maxFiles} images, PDFs, documents, sheets or texts: 4 MB each, 12 MB in all.
        </Text>
      </Group>
      <FileDrop label="Drop files to attach them" onDrop={add} />
      {files.map((file) => (
        <Group key={file.name} gap={6} mt={6} wrap="nowrap">
          <Text truncate>{file.name}</Text>
          <CloseButton
            size="sm"
            aria-label={`Remove ${file.name}`}
            onClick={() => keep(files.filter((other) => other !== file))}
          />
        </Group>
      ))}
      {error && (
        <Input.Error mt={6} role="alert">
          {error}
        </Input.Error>
      )}
    </div>
  );
}
