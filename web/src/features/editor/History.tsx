import { Button, Drawer, Group, Text, Title, UnstyledButton } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useFocusReturn } from "@/ui/Dialog";
import { Loaded } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { toast } from "@/ui/toast";
import { Differences } from "./Differences";
import { draftOf } from "./draft";
import classes from "./editor.module.css";

export function useRestore(id: string, onRestored?: () => void) {
  const { project } = useProject();
  const mutation = $api.useMutation("post", "/api/projects/{project}/cases/{case}/versions/{version}/restore", {
    onSuccess(_restored, { params }) {
      toast(`Restored version ${params.path.version}.`);
      onRestored?.();
    },
  });
  return {
    pending: mutation.isPending,
    restore: (version: number) => mutation.mutate({ params: { path: { project, case: id, version } } }),
  };
}

interface Props {
  stored: Schemas["Case"];
  version: number;
  /** Shows another version, or closes the history. */
  show: (version?: number) => void;
}

export function History({ stored, version, show }: Props) {
  const { project, canEdit } = useProject();
  useFocusReturn();
  const path = { project, case: stored.id };
  const [limit, setLimit] = useState(100);
  const versions = $api.useQuery(
    "get",
    "/api/projects/{project}/cases/{case}/versions",
    { params: { path, query: { limit } } },
    { placeholderData: keepPreviousData },
  );
  const one = "/api/projects/{project}/cases/{case}/versions/{version}";
  const shown = $api.useQuery("get", one, { params: { path: { ...path, version } } }, { staleTime: "static" });
  const earlier = $api.useQuery(
    "get",
    one,
    { params: { path: { ...path, version: Math.max(version - 1, 1) } } },
    { staleTime: "static" },
  );
  const { restore, pending } = useRestore(stored.id, () => show());
  const nothing = draftOf({ case: { id: "", title: "", steps: [] } });
  return (
    <Drawer
      opened
      onClose={() => show()}
      title="History"
      size={940}
      classNames={{ content: classes.drawer, body: classes.history }}
    >
      <nav aria-label="Versions">
        <Loaded query={versions}>
          {({ items, total }) => (
            <>
              {items.map((item) => (
                <UnstyledButton
                  key={item.version}
                  className={classes.version}
                  aria-current={item.version === version}
                  onClick={() => show(item.version)}
                >
                  <Text span display="block" fw={500} truncate>
                    {item.version}. {item.note}
                  </Text>
                  <Text span display="block" size="xs" c="dimmed" truncate>
                    {item.saved_by && `${item.saved_by}, `}
                    <RelativeTime at={item.saved_at} />
                  </Text>
                </UnstyledButton>
              ))}
              {total > items.length && (
                <Button variant="subtle" color="gray" size="xs" onClick={() => setLimit(limit + 100)}>
                  Show earlier ones
                </Button>
              )}
            </>
          )}
        </Loaded>
      </nav>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0}>
        <Group justify="space-between" mb="md" h={28}>
          <Title order={2}>{version > 1 ? `What changed in version ${version}` : "The first version"}</Title>
          {canEdit && version < stored.version && (
            <Button size="xs" variant="default" loading={pending} onClick={() => restore(version)}>
              Restore this version
            </Button>
          )}
        </Group>
        <Loaded query={shown}>
          {(after) => (
            <Loaded query={earlier}>
              {(before) => <Differences before={version > 1 ? draftOf(before) : nothing} after={draftOf(after)} />}
            </Loaded>
          )}
        </Loaded>
      </div>
    </Drawer>
  );
}
