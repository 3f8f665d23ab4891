import { ActionIcon, UnstyledButton } from "@mantine/core";
import { ChevronRight, Pencil } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { formatNumber } from "@/ui/format";
import classes from "./cases.module.css";
import { RenameFolderDialog } from "./dialogs";
import { useListing } from "./listing";

const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** `folders` has each folder before those in it, and the whole project first. */
export function FolderTree({ folders }: { folders: Schemas["Folder"][] }) {
  const { canEdit } = useProject();
  const { folder: current = "", change } = useListing();
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [renaming, setRenaming] = useState(false);
  const parents = new Set(folders.map(({ path }) => parentOf(path)));
  const isOpen = (path: string) => toggled.get(path) ?? (folders.length < 25 || `${current}/`.startsWith(`${path}/`));
  const showsChildren = (path: string): boolean => path === "" || (isOpen(path) && showsChildren(parentOf(path)));

  return (
    <nav className={classes.tree} aria-label="Folders">
      {folders
        .filter(({ path }) => showsChildren(parentOf(path)))
        .map(({ path, total }) => {
          const parts = path.split("/");
          const name = parts.at(-1) || "All cases";
          return (
            <div
              key={path}
              className={classes.folder}
              style={{ paddingLeft: 22 + 14 * (parts.length - 1) }}
              data-current={path === current || undefined}
            >
              {path && parents.has(path) && (
                <UnstyledButton
                  className={classes.twisty}
                  aria-label={`Folders in ${name}`}
                  aria-expanded={isOpen(path)}
                  onClick={() => setToggled(new Map(toggled).set(path, !isOpen(path)))}
                >
                  <ChevronRight size={13} />
                </UnstyledButton>
              )}
              <UnstyledButton
                className={classes.name}
                title={path}
                aria-current={path === current}
                onClick={() => change({ folder: path || undefined })}
              >
                {name}
              </UnstyledButton>
              {canEdit && path && path === current && (
                <ActionIcon size="sm" aria-label={`Rename or move ${name}`} onClick={() => setRenaming(true)}>
                  <Pencil size={12} />
                </ActionIcon>
              )}
              <span className={classes.total}>{formatNumber(total)}</span>
            </div>
          );
        })}
      {renaming && <RenameFolderDialog from={current} onClose={() => setRenaming(false)} />}
    </nav>
  );
}
