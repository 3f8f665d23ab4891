import { Button, Group, Skeleton, Stack, Text, Title } from "@mantine/core";
import { CircleAlert, Info, Lock, type LucideIcon, SearchX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { hasStatus } from "@/api/client";
import { fieldError, messageOf } from "./errors";
import classes from "./ui.module.css";
import type { Tone } from "./Verdict";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: ReactNode;
  tone?: Tone;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, tone = "neutral", children }: EmptyProps) {
  return (
    <div className={classes.state}>
      <div className={classes.stateIcon} data-tone={tone}>
        <Icon size={22} />
      </div>
      <Title order={2}>{title}</Title>
      <Text c="dimmed" maw={420}>
        {text}
      </Text>
      {children && (
        <Group mt="sm" gap={8} justify="center">
          {children}
        </Group>
      )}
    </div>
  );
}

export function LoadingState() {
  return (
    <Stack className={classes.loading} gap={18} role="status" aria-label="Loading">
      {[42, 68, 55, 61, 36].map((width) => (
        <Skeleton key={width} h={14} w={`${width}%`} />
      ))}
    </Stack>
  );
}

export function ErrorState({ error, retry }: { error: unknown; retry?: () => void }) {
  if (hasStatus(error, 404)) return <EmptyState icon={SearchX} title="Not found" text={messageOf(error)} />;
  if (hasStatus(error, 403)) return <EmptyState icon={Lock} title="You have no access" text={messageOf(error)} />;
  return (
    <EmptyState icon={CircleAlert} tone="failed" title="This could not be loaded" text={messageOf(error)}>
      {retry && (
        <Button variant="default" onClick={() => retry()}>
          Try again
        </Button>
      )}
    </EmptyState>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: unknown; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** Shows a query's data, or its loading or error state. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} retry={query.refetch} /> : <LoadingState />;
}

/** A line that asks for attention, with something to do about it. */
export function Notice({
  tone = "accent",
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}) {
  const Icon = tone === "failed" ? CircleAlert : tone === "blocked" ? TriangleAlert : Info;
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "failed" ? "alert" : "status"}>
      <Icon size={16} />
      <div>{children}</div>
      {action}
    </div>
  );
}

/** A form's error, unless one of the fields named shows it. */
export function FormError({ error, shown = [] }: { error: unknown; shown?: string[] }) {
  if (!error || shown.some((field) => fieldError(error, field))) return null;
  return <Notice tone="failed">{messageOf(error)}</Notice>;
}
