import { ActionIcon, Checkbox, Group, Text, VisuallyHidden } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import { ArrowDown, ArrowUp, type LucideIcon, X } from "lucide-react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { VerdictBadge } from "@/ui/Verdict";
import { type Column, type Rows, VirtualTable } from "@/ui/VirtualTable";
import { type CaseSet, joined, type Selection, useChangeSelection, without } from "./queries";

type Case = Schemas["CaseSummary"];

/** A set's cases, in the order in which they run. */
export function SetCases({ set, rows }: { set: CaseSet; rows: Rows<Case> }) {
  const { project, canEdit } = useProject();
  const navigate = useNavigate();
  const save = useChangeSelection();
  const apply = (change: (selection: Selection) => Selection) => save.mutate({ id: set.id, change });
  const [picked, manual] = [new Set(set.selection.cases), new Set(set.selection.manual)];
  const isManual = (c: Case) => c.manual || manual.has(c.id);
  const linkTo = ({ id }: Case) => ({ to: "/p/$project/cases/$case", params: { project, case: id } }) as const;

  const button = (Icon: LucideIcon, label: string, onClick: (() => void) | undefined) => (
    <ActionIcon
      size="sm"
      aria-label={label}
      title={label}
      onClick={onClick}
      style={{ visibility: onClick ? undefined : "hidden" }}
    >
      <Icon size={14} />
    </ActionIcon>
  );
  function swap(a: Case, b: Case | undefined) {
    if (!b || !picked.has(b.id)) return undefined;
    return () => apply(({ cases }) => ({ cases: cases?.map((id) => ({ [a.id]: b.id, [b.id]: a.id })[id] ?? id) }));
  }
  const tools = (c: Case, index: number) =>
    picked.has(c.id) && (
      <Group gap={2} wrap="nowrap">
        {button(ArrowUp, `Move ${c.key} up`, swap(c, index > 0 ? rows.at(index - 1) : undefined))}
        {button(ArrowDown, `Move ${c.key} down`, swap(c, rows.at(index + 1)))}
        {button(X, `Take ${c.key} out of the set`, () =>
          apply((now) => ({ cases: without(now.cases, c.id), manual: without(now.manual, c.id) })),
        )}
      </Group>
    );
  const byHand = (c: Case) => (
    <Checkbox
      aria-label={`Run ${c.key} by hand`}
      checked={isManual(c)}
      disabled={c.manual}
      onChange={({ target: { checked } }) =>
        apply((now) => ({ manual: checked ? joined(now.manual, [c.id]) : without(now.manual, c.id) }))
      }
    />
  );
  const columns: Column<Case>[] = [
    {
      key: "key",
      header: "ID",
      width: "90px",
      cell: (c) => (
        <Text span c="dimmed">
          {c.key}
        </Text>
      ),
    },
    {
      key: "title",
      header: "Title",
      width: "minmax(160px, 1fr)",
      cell: (c) => (
        <Link {...linkTo(c)} tabIndex={-1}>
          {c.title}
        </Link>
      ),
    },
    {
      key: "folder",
      header: "Folder",
      width: "minmax(80px, 0.3fr)",
      cell: (c) => (
        <Text span c="dimmed">
          {c.folder}
        </Text>
      ),
    },
    {
      key: "last",
      header: "Last result",
      width: "100px",
      cell: ({ results: [last] }) => <VerdictBadge verdict={last?.flaky ? "flaky" : last?.verdict} />,
    },
    { key: "manual", header: "By hand", width: "60px", cell: (c) => (canEdit ? byHand(c) : isManual(c) && "Yes") },
  ];
  if (canEdit && picked.size > 0)
    columns.push({ key: "tools", header: <VisuallyHidden>Order</VisuallyHidden>, width: "70px", cell: tools });
  return <VirtualTable label="Cases" columns={columns} rows={rows} onOpen={(c) => navigate(linkTo(c))} />;
}
