import { ActionIcon, Menu } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { Copy, Ellipsis, Trash2, Undo2 } from "lucide-react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";

interface Props {
  /** Missing for a case that has not been saved. */
  id?: string;
  /** Missing if there are no changes. */
  onDiscard?: () => void;
}

export function CaseMenu({ id, onDiscard }: Props) {
  const { project } = useProject();
  const navigate = useNavigate();
  const duplicate = $api.useMutation("post", "/api/projects/{project}/cases/{case}/duplicate", {
    onSuccess: (twin) => navigate({ to: "/p/$project/cases/$case", params: { project, case: twin.id } }),
  });
  // It asks nothing: the screen stays, and offers to restore the case.
  const remove = $api.useMutation("delete", "/api/projects/{project}/cases/{case}");
  const request = { params: { path: { project, case: id ?? "" } } };
  return (
    <Menu position="bottom-end" width={220}>
      <Menu.Target>
        <ActionIcon size={32} aria-label="More actions">
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<Undo2 size={15} />} disabled={!onDiscard} onClick={onDiscard}>
          Discard unsaved changes
        </Menu.Item>
        <Menu.Item
          leftSection={<Copy size={15} />}
          disabled={!id || !!onDiscard}
          onClick={() => duplicate.mutate(request)}
        >
          Duplicate
        </Menu.Item>
        <Menu.Item
          leftSection={<Trash2 size={15} />}
          disabled={!id || !!onDiscard}
          onClick={() => remove.mutate(request)}
        >
          Delete
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
