import { ActionIcon, Button, CloseButton, SegmentedControl, Text, Textarea } from "@mantine/core";
import { ArrowUp, Blocks, CircleCheck, Plus } from "lucide-react";
import { Tag } from "@/ui/Verdict";
import { Section } from "./parts";
import classes from "./tasks.module.css";
import type { Outline } from "./usePlan";

const mostTasks = 12;
const mostNotes = 20;

interface Props {
  value: Outline;
  readOnly: boolean;
  onChange: (value: Outline) => void;
}

export function Goals({ value, readOnly, onChange }: Props) {
  const { tasks } = value;
  const set = (next: Outline["tasks"]) => onChange({ ...value, tasks: next });
  const plain = { variant: "unstyled", autosize: true, readOnly };
  return (
    <Section title="Outline" beside="Each task ends in a validation.">
      {tasks.length > 0 && (
        <ol className={classes.box}>
          {tasks.map((goal, i) => (
            <li key={i} className={classes.goal}>
              <span className={classes.number}>{i + 1}</span>
              <div>
                <Textarea
                  {...plain}
                  aria-label={`Task ${i + 1}`}
                  placeholder="What to do"
                  maxLength={300}
                  styles={{ input: { fontWeight: 500 } }}
                  value={goal.title}
                  onChange={({ target }) => set(tasks.with(i, { ...goal, title: target.value }))}
                />
                <div className={classes.validation}>
                  <CircleCheck size={14} />
                  <Textarea
                    {...plain}
                    aria-label={`Validation of task ${i + 1}`}
                    placeholder="What must then be true"
                    maxLength={2000}
                    value={goal.validation}
                    onChange={({ target }) => set(tasks.with(i, { ...goal, validation: target.value }))}
                  />
                </div>
              </div>
              {!readOnly && i > 0 && (
                <ActionIcon
                  size="sm"
                  aria-label={`Move task ${i + 1} up`}
                  onClick={() => set(tasks.toSpliced(i, 1).toSpliced(i - 1, 0, goal))}
                >
                  <ArrowUp size={14} />
                </ActionIcon>
              )}
              {!readOnly && (
                <CloseButton size="sm" aria-label={`Remove task ${i + 1}`} onClick={() => set(tasks.toSpliced(i, 1))} />
              )}
            </li>
          ))}
        </ol>
      )}
      {!readOnly && tasks.length < mostTasks && (
        <Button
          variant="subtle"
          color="gray"
          size="xs"
          mt={6}
          leftSection={<Plus size={14} />}
          onClick={() => set([...tasks, { title: "", validation: "" }])}
        >
          Add a task
        </Button>
      )}
    </Section>
  );
}

export function Notes({ value, readOnly, onChange }: Props) {
  if (readOnly && !value.notes?.length) return null;
  return (
    <Section title="Implementation notes" beside={!readOnly && "One on each line."}>
      <Textarea
        aria-label="Implementation notes"
        autosize
        minRows={2}
        readOnly={readOnly}
        value={value.notes?.join("\n") ?? ""}
        onChange={({ target }) => onChange({ ...value, notes: target.value.split("\n").slice(0, mostNotes) })}
      />
    </Section>
  );
}

export function Components({ value, readOnly, onChange }: Props) {
  const { components = [] } = value;
  const set = (next: typeof components) => onChange({ ...value, components: next });
  if (components.length === 0) return null;
  return (
    <Section title="Suggested components" beside="A preferred one is called wherever it fits.">
      <ul className={classes.box}>
        {components.map((suggestion, i) => {
          const { component, reason, preferred } = suggestion;
          const rank = preferred ? "Preferred" : "Secondary";
          return (
            <li key={component} className={classes.line}>
              <Blocks size={16} color="var(--text-dim)" />
              <div style={{ flex: 1 }}>
                <Text fw={500}>{component}</Text>
                <Text c="dimmed">{reason}</Text>
              </div>
              {readOnly ? (
                <Tag tone={preferred ? "accent" : "neutral"}>{rank}</Tag>
              ) : (
                <>
                  <SegmentedControl
                    size="xs"
                    aria-label={`Use of ${component}`}
                    data={["Preferred", "Secondary"]}
                    value={rank}
                    onChange={(next) =>
                      set(components.with(i, { ...suggestion, preferred: next === "Preferred" || undefined }))
                    }
                  />
                  <CloseButton
                    size="sm"
                    aria-label={`Remove ${component}`}
                    onClick={() => set(components.toSpliced(i, 1))}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
