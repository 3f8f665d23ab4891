import { Button, CloseButton, Text } from "@mantine/core";
import { FolderInput, Layers, Tags, Trash2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { useConfirm } from "@/ui/confirm";
import { count, formatNumber } from "@/ui/format";
import { toast } from "@/ui/toast";
import classes from "./cases.module.css";
import { MoveDialog, TagDialog } from "./dialogs";
import { ExportMenu } from "./ExportMenu";
import { RunButton } from "./RunButton";
import type { Picked } from "./usePicked";

const AddToSet = lazy(async () => ({ default: (await import("@/features/sets/AddToSet")).AddToSet }));

const actions = [
  { label: "Add to a set", icon: Layers, Dialog: AddToSet },
  { label: "Move", icon: FolderInput, Dialog: MoveDialog },
  { label: "Tag", icon: Tags, Dialog: TagDialog },
];

export function BulkActions({ picked }: { picked: Picked }) {
  const { project, canEdit } = useProject();
  const confirm = useConfirm();
  const cases = picked.ids;
  const [open, setOpen] = useState<(typeof actions)[number]>();
  const remove = $api.useMutation("post", "/api/projects/{project}/cases/delete", {
    onSuccess({ changed }) {
      toast(`Deleted ${count(changed, "case")}.`);
      picked.clear();
    },
  });

  async function askAndRemove() {
    const which = count(cases.length, "case");
    const agreed = await confirm({
      title: `Delete ${which}?`,
      text: "They leave this list and their sets. Their past runs stay.",
      action: `Delete ${which}`,
      danger: true,
    });
    if (agreed) remove.mutate({ params: { path: { project } }, body: { cases } });
  }

  return (
    <div className={classes.bar}>
      <CloseButton size="sm" ml={-3} aria-label="Clear the selection" onClick={picked.clear} />
      <Text fw={500} mr="auto" role="status">
        {formatNumber(cases.length)} selected
      </Text>
      {canEdit &&
        actions.map((action) => (
          <Button
            key={action.label}
            size="xs"
            variant="default"
            leftSection={<action.icon size={14} />}
            onClick={() => setOpen(action)}
          >
            {action.label}
          </Button>
        ))}
      <ExportMenu size="xs" selection={{ cases }} cases={cases.length} />
      {canEdit && (
        <>
          <Button
            size="xs"
            variant="default"
            leftSection={<Trash2 size={14} />}
            loading={remove.isPending}
            onClick={askAndRemove}
          >
            Delete
          </Button>
          <RunButton size="xs" label={`Run ${count(cases.length, "case")}`} selection={async () => ({ cases })} />
        </>
      )}
      <Suspense>{open && <open.Dialog cases={cases} onClose={() => setOpen(undefined)} />}</Suspense>
    </div>
  );
}
