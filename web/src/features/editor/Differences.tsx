// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and words have only their places
import { Stack, Text, Title } from "@mantine/core";
import { Fragment } from "react";
import { Tag } from "@/ui/Verdict";
import { align } from "./compare";
import { type Draft, type Rows, same } from "./draft";
import classes from "./editor.module.css";

const titles: Record<keyof Draft, string> = {
  id: "ID",
  title: "Title",
  description: "Description",
  preconditions: "Preconditions",
  steps: "Steps",
  table: "Data rows",
  data: "Test data",
  parameters: "Parameters",
  guidance: "Guidance",
  fields: "Extra fields",
  attachments: "Attachments",
  folder: "Folder",
  priority: "Priority",
  tags: "Tags",
  references: "References",
  lock: "Lock",
  manual: "Manual",
};

const mostRows = 300;

function rowsOf(draft: Draft, field: keyof Draft): Rows {
  if (field === "tags" || field === "references") return draft[field].length > 0 ? [[draft[field].join(", ")]] : [];
  const value = draft[field];
  if (typeof value === "boolean") return [[value ? "Yes" : "No"]];
  return typeof value === "string" ? (value ? [[value]] : []) : value;
}

export function Differences({ before, after }: { before: Draft; after: Draft }) {
  const changed = (Object.keys(titles) as (keyof Draft)[]).filter((field) => !same(before[field], after[field]));
  if (changed.length === 0) return <Text c="dimmed">Nothing in the case differs.</Text>;
  return (
    <Stack gap="md">
      {changed.map((field) => (
        <section key={field}>
          <Title order={3} mb={6}>
            {titles[field]}
          </Title>
          <ChangedRows
            before={rowsOf(before, field)}
            after={rowsOf(after, field)}
            numbered={field === "steps"}
            width={field === "attachments" ? 1 : undefined}
          />
        </section>
      ))}
    </Stack>
  );
}

function ChangedRows({
  before,
  after,
  numbered,
  width,
}: {
  before: Rows;
  after: Rows;
  numbered: boolean;
  width?: number;
}) {
  let [old, now] = [0, 0];
  const changes = align(before, after)
    .map((pair) => {
      if (pair.before) old++;
      if (pair.after) now++;
      return { ...pair, number: pair.after ? now : old };
    })
    .filter((pair) => !same(pair.before, pair.after));
  return (
    <div className={classes.box}>
      {changes.slice(0, mostRows).map(({ before, after, number }, i) => (
        <div key={i} className={classes.changed}>
          {numbered && <span>{number}</span>}
          {Array.from({ length: width ?? Math.max(before?.length ?? 0, after?.length ?? 0) }, (_, column) => (
            <p key={column}>
              <ChangedWords before={before?.[column] ?? ""} after={after?.[column] ?? ""} />
            </p>
          ))}
          <div>
            {!before ? <Tag tone="passed">Added</Tag> : !after ? <Tag tone="failed">Removed</Tag> : <Tag>Changed</Tag>}
          </div>
        </div>
      ))}
      {changes.length > mostRows && (
        <Text c="dimmed" p="xs">
          Only the first {mostRows} changes are shown.
        </Text>
      )}
    </div>
  );
}

function ChangedWords({ before, after }: { before: string; after: string }) {
  const words = (text: string) => text.match(/\s*\S+|\s+/g) ?? [];
  const runs: { kept: boolean; before: string; after: string }[] = [];
  for (const { before: was = "", after: is = "" } of align(words(before), words(after))) {
    const last = runs.at(-1);
    if (last?.kept === (was === is)) Object.assign(last, { before: last.before + was, after: last.after + is });
    else runs.push({ kept: was === is, before: was, after: is });
  }
  return runs.map(({ kept, before, after }, i) => (
    <Fragment key={i}>
      {kept && after}
      {!kept && before && <Marked as="del" words={before} />}
      {!kept && after && <Marked as="ins" words={after} />}
    </Fragment>
  ));
}

/** Leaves the space before the words unmarked. */
function Marked({ as: Mark, words }: { as: "del" | "ins"; words: string }) {
  const marked = words.trimStart() || words;
  return (
    <>
      {words.slice(0, -marked.length)}
      <Mark>{marked}</Mark>
    </>
  );
}
