import { Menu, Text } from "@mantine/core";
import { GripVertical } from "lucide-react";
import { useState } from "react";
import { withMod } from "@/ui/keys";
import classes from "./grid.module.css";
import type { GridActions } from "./gridActions";

/** The type of a drag's data, which keeps a row in its own grid. */
export const draggedRow = (grid: string) => `application/x-testhand-${grid}`;

interface Props {
  name: string;
  number: number;
  index: number;
  cells: string[];
  type: string;
  actions: GridActions;
}

/** A row's number. It can be dragged, and opens the row's menu. Tab passes it by, since keys do the same. */
export function RowHandle({ name, number, index, cells, type, actions }: Props) {
  const [opened, setOpened] = useState(false);
  const handle = (
    <button
      type="button"
      className={classes.number}
      aria-label={`Menu of ${name}`}
      tabIndex={-1}
      draggable
      onDragStart={({ dataTransfer, currentTarget }) => {
        dataTransfer.setData(type, String(index));
        dataTransfer.setDragImage(currentTarget.parentElement ?? currentTarget, 16, 16);
      }}
      onClick={() => setOpened(true)}
    >
      <span>{number}</span>
      <GripVertical size={14} />
    </button>
  );
  if (!opened) return handle;
  const items: [label: string, keys: string, act: () => void][] = [
    ["Insert above", "", () => actions.insert(index)],
    ["Insert below", withMod("Enter"), () => actions.insert(index + 1)],
    ["Duplicate", "", () => actions.insert(index + 1, [...cells])],
    ["Move up", "Alt+↑", () => actions.move(index, index - 1)],
    ["Move down", "Alt+↓", () => actions.move(index, index + 1)],
    ["Delete", "Alt+Shift+⌫", () => actions.remove(index)],
  ];
  return (
    <Menu opened onClose={() => setOpened(false)} position="bottom-start" width={220} returnFocus={false}>
      <Menu.Target>{handle}</Menu.Target>
      <Menu.Dropdown>
        {items.map(([label, keys, act]) => (
          <Menu.Item
            key={label}
            onClick={act}
            rightSection={
              <Text span size="xs" c="dimmed">
                {keys}
              </Text>
            }
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
