import { ActionIcon, Anchor, CloseButton, FileButton, Group, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Paperclip, Plus } from "lucide-react";
import { api, dataOf, rawBody } from "@/api/client";
import { useProject } from "@/api/me";
import { FileDrop } from "@/ui/FileDrop";
import { Tag } from "@/ui/Verdict";
import type { Rows } from "./draft";
import type { Change } from "./useDraft";

export function Attachments({ files, change, readOnly }: { files: Rows; change: Change; readOnly: boolean }) {
  const { project } = useProject();
  const upload = useMutation({
    meta: { quiet: true },
    async mutationFn(chosen: File[]) {
      for (const file of chosen) {
        const { digest } = await dataOf(
          api.PUT("/api/projects/{project}/attachments", { params: { path: { project } }, ...rawBody(file) }),
        );
        change("attachments", (now) => [...now.filter(([name]) => name !== file.name), [file.name, digest]]);
      }
    },
  });
  if (readOnly && files.length === 0) return null;
  return (
    <section>
      <Group justify="space-between" h={24} mb={4}>
        <Title order={2} size="h3">
          Attachments
        </Title>
        {!readOnly && (
          <>
            <FileButton key={upload.submittedAt} multiple onChange={upload.mutate}>
              {(props) => (
                <ActionIcon {...props} size="sm" aria-label="Attach files" loading={upload.isPending}>
                  <Plus size={14} />
                </ActionIcon>
              )}
            </FileButton>
            <FileDrop label="Drop files to attach them" onDrop={upload.mutate} />
          </>
        )}
      </Group>
      {files.length === 0 && (
        <Text size="xs" c="dimmed">
          Drop here the files that a step uploads.
        </Text>
      )}
      {files.map(([name = "", digest]) => (
        <Group key={name} gap={6} h={28} wrap="nowrap">
          <Paperclip size={13} color="var(--text-dim)" />
          <Text truncate flex={1} title={name}>
            {digest ? (
              <Anchor href={`/api/projects/${project}/attachments/${digest}?${new URLSearchParams({ name })}`} download>
                {name}
              </Anchor>
            ) : (
              name
            )}
          </Text>
          {!digest && <Tag tone="blocked">Not uploaded</Tag>}
          {!readOnly && (
            <CloseButton
              size="sm"
              aria-label={`Remove ${name}`}
              onClick={() => change("attachments", (now) => now.filter(([other]) => other !== name))}
            />
          )}
        </Group>
      ))}
    </section>
  );
}
