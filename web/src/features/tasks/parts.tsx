import { Group, Text, Title, UnstyledButton } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId } from "react";
import { useProject } from "@/api/me";
import { Facts } from "@/features/executions/parts";
import { Dialog } from "@/ui/Dialog";
import { EmptyState } from "@/ui/states";
import { useFileUrl } from "./queries";
import classes from "./tasks.module.css";

export function Section({ title, beside, children }: { title: string; beside?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <Group gap={8} mb={8} align="baseline">
        <Title id={id} order={2} size="h3">
          {title}
        </Title>
        {beside && (
          <Text size="xs" c="dimmed">
            {beside}
          </Text>
        )}
      </Group>
      {children}
    </section>
  );
}

/** Facts, one below the other. */
export function FactList({ facts }: { facts: Record<string, ReactNode> }) {
  return <Facts facts={facts} className={classes.facts} />;
}

export function TasksLink() {
  return (
    <Link to="/p/$project/tasks" params={{ project: useProject().project }} activeOptions={{ exact: true }}>
      Tasks
    </Link>
  );
}

export function OnlyTesters() {
  return (
    <EmptyState icon={Lock} title="Only testers start tasks" text="An admin of the project can change your role." />
  );
}

/** A small screenshot that opens at its full size. */
export function Shot({ path, of, width = 72 }: { path: string | undefined; of: string; width?: number }) {
  const url = useFileUrl();
  const [open, dialog] = useDisclosure();
  if (!path) return null;
  return (
    <>
      <UnstyledButton className={classes.shot} w={width} aria-label={`Screenshot: ${of}`} onClick={dialog.open}>
        <img src={url(path)} alt="" loading="lazy" />
      </UnstyledButton>
      {open && (
        <Dialog title={of} width={1100} onClose={dialog.close}>
          <img src={url(path)} alt={of} className={classes.large} />
        </Dialog>
      )}
    </>
  );
}

/** Lets Ctrl+Enter, or Cmd+Enter, send the form of a text area. */
export function submitOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}
