import { Box, Group } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./ui.module.css";

interface HeaderProps {
  title: string;
  /** A link to the screen above this one. */
  parent?: ReactNode;
  /** What stands beside the title, such as a count or a verdict. */
  beside?: ReactNode;
  /** The screen's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, parent, beside, children }: HeaderProps) {
  useDocumentTitle(`${title} · Testhand`);
  return (
    <header className={classes.header}>
      <div className={classes.trail}>
        {parent}
        {parent && <ChevronRight size={14} color="var(--text-faint)" />}
        <h1 title={title}>{title}</h1>
        {beside}
      </div>
      <Group gap={8}>{children}</Group>
    </header>
  );
}

/** The padded, scrolling part below a PageHeader. A width centres it. */
export function PageBody({ width, children }: { width?: number; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className={classes.body} tabIndex={0}>
      <Box maw={width} mx="auto">
        {children}
      </Box>
    </div>
  );
}
