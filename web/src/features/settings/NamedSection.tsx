import type { ComponentProps, ComponentType, ReactNode } from "react";
import { useProject } from "@/api/me";
import { Dialog } from "@/ui/Dialog";
import { EmptyState, Loaded } from "@/ui/states";
import { useOpened } from "./opened";
import { AddButton, Item, ItemButton, List, RemoveButton, Section } from "./parts";

export interface EditorProps<T> {
  /** Undefined for a new one. */
  stored: T | undefined;
  onClose: () => void;
}

interface Props<T> {
  title: string;
  text: string;
  /** What one of them is called. */
  noun: string;
  query: ComponentProps<typeof Loaded<T[]>>["query"];
  empty: ComponentProps<typeof EmptyState>;
  summary: (item: T) => string;
  /** What a viewer sees in place of the editor. */
  view: (item: T) => ReactNode;
  Editor: ComponentType<EditorProps<T>>;
  /** What follows from deleting one. */
  afterRemoval: string;
  onRemove: (id: string) => void;
}

/** A section that lists named things of a project, which testers change and viewers read. */
export function NamedSection<T extends { id: string; name: string }>(props: Props<T>) {
  const { title, text, noun, query, empty, summary, view, Editor, afterRemoval, onRemove } = props;
  const { canEdit } = useProject();
  const { opened, open, close } = useOpened();
  const shown = query.data?.find(({ id }) => id === opened);
  const row = (item: T) => (
    <Item key={item.id} title={item.name} text={summary(item)}>
      <ItemButton verb={canEdit ? "Edit" : "View"} name={item.name} onClick={() => open(item.id)} />
      {canEdit && <RemoveButton name={item.name} text={afterRemoval} onConfirm={() => onRemove(item.id)} />}
    </Item>
  );
  return (
    <Section
      title={title}
      text={text}
      action={canEdit && <AddButton onClick={() => open("new")}>{`New ${noun}`}</AddButton>}
    >
      <Loaded query={query}>
        {(items) => (items.length === 0 ? <EmptyState {...empty} /> : <List label={title}>{items.map(row)}</List>)}
      </Loaded>
      {canEdit && (shown || opened === "new") && <Editor key={opened} stored={shown} onClose={close} />}
      {!canEdit && shown && (
        <Dialog title={shown.name} onClose={close} width={560}>
          {view(shown)}
        </Dialog>
      )}
    </Section>
  );
}
