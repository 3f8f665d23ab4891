import { Text } from "@mantine/core";
import { Bug } from "lucide-react";
import { CopyButton } from "@/ui/CopyButton";
import { PageSource } from "./PageSource";
import { Section, Shot } from "./parts";
import type { Note } from "./queries";
import classes from "./tasks.module.css";

export function Findings({ findings = [], title = "Possible bugs" }: { findings: Note[] | undefined; title?: string }) {
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      <ul className={classes.box}>
        {findings.map(({ text, details = [], url, at, screenshot, source }) => (
          <li key={`${at} ${text}`} className={classes.goal}>
            <Bug size={16} color="var(--failed)" className={classes.bug} />
            <div>
              <Text fw={500}>{text}</Text>
              <Text c="var(--text-soft)" className={classes.lines}>
                {details.join("\n")}
              </Text>
              <Text size="xs" c="dimmed">
                {url} <PageSource path={source} />
              </Text>
            </div>
            <Shot path={screenshot} of={text} width={120} />
            <CopyButton value={[text, ...details, url ?? ""].join("\n")} label="Copy this report" />
          </li>
        ))}
      </ul>
    </Section>
  );
}
