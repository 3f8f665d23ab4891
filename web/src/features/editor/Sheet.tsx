import { Button, Group, Text, Title } from "@mantine/core";
import { Plus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Schemas } from "@/api/client";
import { Cell } from "./Cell";
import { type Draft, filled, isComponentTag } from "./draft";
import classes from "./editor.module.css";
import { Grid, type GridKind } from "./Grid";
import { arrangeSteps } from "./paste";
import { Findings, Readiness } from "./Readiness";
import { RecordButton } from "./RecordButton";
import { readingsByRow, StepNote } from "./StepNote";
import { StepTools } from "./StepTools";
import type { Change } from "./useDraft";

type ReadKind = GridKind<Schemas["ReadinessStep"]>;

const preconditions: ReadKind = {
  field: "preconditions",
  noun: "Precondition",
  columns: [{ label: "Precondition", width: "1fr", example: "Such as: User is logged in" }],
  completes: true,
  Note: StepNote,
};

const steps: ReadKind = {
  field: "steps",
  noun: "Step",
  columns: [
    { label: "Action", width: "5fr", example: 'Such as: Click "Add to cart"' },
    { label: "Expected result", width: "5fr", example: 'Such as: "1 item" is shown' },
    { label: "Test data", width: "2.4fr" },
  ],
  completes: true,
  arrange: arrangeSteps,
  Note: StepNote,
};

const pair = [
  { label: "Name", width: "1fr" },
  { label: "Value", width: "2fr" },
];
const grids: Record<"table" | "parameters" | "fields", GridKind> = {
  table: { field: "table", noun: "Data row" },
  parameters: { field: "parameters", noun: "Parameter", columns: pair },
  fields: { field: "fields", noun: "Field", columns: pair },
};

/** The parts that most cases do without. Each is shown once it holds something, or is asked for. */
const extras = [
  { field: "table", title: "Data rows", text: "The case runs once for each row. A step uses a column as <<name>>." },
  {
    field: "data",
    title: "Test data",
    text: "For steps that name a field and no value. One pair a line, such as Email: ada@example.com.",
  },
  { field: "parameters", title: "Parameters", text: "Values for <<name>>, used unless the environment gives its own." },
  { field: "guidance", title: "Guidance", text: "Notes for the model, such as where to find a menu." },
  { field: "fields", title: "Extra fields", text: "Kept with the case, and exported with it." },
] as const;

interface Props {
  draft: Draft;
  change: Change;
  readOnly: boolean;
  reading?: Schemas["CaseReading"];
  /** Why there is no reading. */
  unread: unknown;
}

export function Sheet({ draft, change, readOnly, reading, unread }: Props) {
  const [asked, setAsked] = useState<string[]>([]);
  const stepNotes = useMemo(() => readingsByRow(reading?.steps), [reading]);
  const preconditionNotes = useMemo(() => readingsByRow(reading?.preconditions), [reading]);
  const inUse = extras.filter(({ field }) => draft[field].length > 0 && !asked.includes(field));
  // A part stays when it is emptied, since the caret is in it.
  if (inUse.length > 0) setAsked([...asked, ...inUse.map(({ field }) => field)]);
  // What a component lacks, the cases that call it give.
  const whole = filled(draft.steps).length > 0 && !draft.tags.some(isComponentTag) ? reading : undefined;
  const editing = { change, readOnly };
  return (
    <>
      {(!readOnly || draft.preconditions.length > 0) && (
        <Section title="Preconditions">
          <Grid kind={preconditions} rows={draft.preconditions} notes={preconditionNotes} {...editing} />
        </Section>
      )}
      <Section title="Steps" beside={whole && <Readiness status={whole.status} />}>
        <Grid
          kind={steps}
          rows={draft.steps}
          notes={stepNotes}
          {...editing}
          footer={(actions) => (
            <StepTools actions={actions} end={draft.steps.length}>
              <RecordButton draft={draft} change={change} />
            </StepTools>
          )}
        />
        <Findings findings={whole?.findings} error={unread} />
      </Section>
      {extras
        .filter(({ field }) => asked.includes(field))
        .map(({ field, title, text }) => (
          <Section key={field} title={title} text={text}>
            {field === "data" || field === "guidance" ? (
              <div className={classes.box}>
                <Cell
                  aria-label={title}
                  value={draft[field]}
                  readOnly={readOnly}
                  completes={field === "data"}
                  onChange={(value) => change(field, value)}
                />
              </div>
            ) : (
              <Grid kind={grids[field]} rows={draft[field]} {...editing} />
            )}
          </Section>
        ))}
      {!readOnly && (
        <Group gap={6}>
          {extras
            .filter(({ field }) => !asked.includes(field))
            .map(({ field, title }) => (
              <Button
                key={field}
                variant="default"
                size="xs"
                leftSection={<Plus size={13} />}
                onClick={() => setAsked([...asked, field])}
              >
                {title}
              </Button>
            ))}
        </Group>
      )}
    </>
  );
}

function Section({
  title,
  text,
  beside,
  children,
}: {
  title: string;
  text?: string;
  beside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section>
      <Group gap={10} mb={8} mih={22}>
        <Title order={2} size="h3">
          {title}
        </Title>
        {text && (
          <Text size="xs" c="dimmed">
            {text}
          </Text>
        )}
        {beside}
      </Group>
      {children}
    </section>
  );
}
