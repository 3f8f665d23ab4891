import { ActionIcon, Button, Group, Stack, Text, Title, Tooltip } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { CopyButton } from "@/ui/CopyButton";
import { useConfirm } from "@/ui/confirm";
import { Dialog } from "@/ui/Dialog";
import { PageBody, PageHeader } from "@/ui/Page";
import classes from "./settings.module.css";

interface SectionProps {
  title: string;
  text?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, text, action, children }: SectionProps) {
  return (
    <>
      <PageHeader title={title}>{action}</PageHeader>
      <PageBody width={720}>
        <Stack gap="lg">
          {text && <Text c="dimmed">{text}</Text>}
          {children}
        </Stack>
      </PageBody>
    </>
  );
}

export function Part({ title, text, children }: Omit<SectionProps, "action">) {
  return (
    <Stack gap="sm" mt="xs">
      <div>
        <Title order={2}>{title}</Title>
        <Text c="dimmed">{text}</Text>
      </div>
      {children}
    </Stack>
  );
}

export function List({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul className={classes.card} aria-label={label}>
      {children}
    </ul>
  );
}

interface ItemProps {
  title: string;
  tags?: ReactNode;
  text?: ReactNode;
  /** Its actions. */
  children?: ReactNode;
}

export function Item({ title, tags, text, children }: ItemProps) {
  return (
    <li className={classes.item}>
      <div className={classes.words}>
        <Group gap={8}>
          <Text fw={500}>{title}</Text>
          {tags}
        </Group>
        <Text c="dimmed" lineClamp={2}>
          {text}
        </Text>
      </div>
      {children}
    </li>
  );
}

/** Labels and their values. One with no value is left out. */
export function Facts({ facts }: { facts: (string | undefined)[][] }) {
  return (
    <dl className={classes.summary}>
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

export function AddButton({ onClick, children }: { onClick: () => void; children: string }) {
  return (
    <Button leftSection={<Plus size={15} />} onClick={() => onClick()}>
      {children}
    </Button>
  );
}

/** An Item's button. A screen reader hears the item's name too. */
export function ItemButton({ verb, name, onClick }: { verb: string; name: string; onClick: () => void }) {
  return (
    <Button variant="default" size="xs" aria-label={`${verb} ${name}`} onClick={() => onClick()}>
      {verb}
    </Button>
  );
}

interface RemoveProps {
  verb?: string;
  name: string;
  /** What follows from it. */
  text: string;
  onConfirm: () => void;
}

export function RemoveButton({ verb = "Delete", name, text, onConfirm }: RemoveProps) {
  const confirm = useConfirm();
  const ask = async () =>
    (await confirm({ title: `${verb} ${name}?`, text, action: verb, danger: true })) && onConfirm();
  return (
    <Tooltip label={verb}>
      <ActionIcon aria-label={`${verb} ${name}`} onClick={ask}>
        <Trash2 size={15} />
      </ActionIcon>
    </Tooltip>
  );
}

/** A flag of the command line in a sentence, which must not break after its dashes. */
export function Flag({ children }: { children: string }) {
  return <code style={{ whiteSpace: "nowrap" }}>{children}</code>;
}

/** Text to copy. A line breaks only between words, so that "--server" stays whole. */
export function Command({ children }: { children: string }) {
  return (
    <code className={classes.secret}>
      {children.split(/(?<= )/).map((word) => (
        <span key={word}>{word}</span>
      ))}
    </code>
  );
}

interface OnceProps {
  title: string;
  text: string;
  /** Such as "the link". */
  what: string;
  secret: string;
  onClose: () => void;
  children?: ReactNode;
}

/** Shows a link or a token that the server does not keep. */
export function ShownOnce({ title, text, what, secret, onClose, children }: OnceProps) {
  return (
    <Dialog title={title} onClose={onClose} width={560}>
      <Text>{text} It is shown only now.</Text>
      {children}
      <Command>{secret}</Command>
      <Group justify="flex-end" gap={8}>
        <CopyButton value={secret} label={`Copy ${what}`} labelled />
        <Button onClick={onClose}>Done</Button>
      </Group>
    </Dialog>
  );
}
