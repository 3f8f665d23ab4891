import { Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import classes from "./sheet.module.css";

interface Props {
  title: string;
  text?: ReactNode;
  /** What stands below the card. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** A screen that belongs to no project. */
export function Sheet({ title, text, footer, children }: Props) {
  useDocumentTitle(`${title} · Testhand`);
  return (
    <main className={classes.backdrop}>
      <div className={classes.sheet}>
        <img src="/icon.svg" alt="" width={36} height={36} />
        <Title order={1} mt={14}>
          {title}
        </Title>
        <Text c="dimmed" mt={4}>
          {text}
        </Text>
        {children && (
          <Stack gap="lg" mt="lg">
            {children}
          </Stack>
        )}
      </div>
      <Text c="dimmed" ta="center" maw={360}>
        {footer}
      </Text>
    </main>
  );
}
