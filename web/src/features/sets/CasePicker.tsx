import { Checkbox, Flex, Text } from "@mantine/core";
import { api, dataOf, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Loaded } from "@/ui/states";
import { toastError } from "@/ui/toast";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import { joined, type Selection, useSelectedCases, without } from "./queries";

type Case = Schemas["CaseSummary"];

interface Props {
  label: string;
  /** The cases on offer. */
  selection: Selection;
  picked: string[];
  /** Those that are ticked whatever is picked. */
  isFixed: (c: Case) => boolean;
  onChange: (picked: string[]) => void;
  height: number;
}

/** A list of cases to tick. */
export function CasePicker({ label, selection, picked, isFixed, onChange, height }: Props) {
  const { project } = useProject();
  const { query, rows } = useSelectedCases(selection);
  const ticked = new Set(picked);
  const isTicked = (c: Case) => isFixed(c) || ticked.has(c.id);
  const toggle = (c: Case) => isFixed(c) || onChange(ticked.has(c.id) ? without(picked, c.id) : [...picked, c.id]);
  async function toggleAll(on: boolean) {
    const { cases, filter } = selection;
    const { tags: tag, ...rest } = filter ?? {};
    const matches = filter
      ? await dataOf(
          api.GET("/api/projects/{project}/case-ids", { params: { path: { project }, query: { ...rest, tag } } }),
        )
      : [];
    const offered = new Set(joined(cases, matches));
    onChange(on ? joined(picked, [...offered]) : picked.filter((id) => !offered.has(id)));
  }
  const all = picked.length > 0 && !!query.data?.items.every(isTicked);
  const columns: Column<Case>[] = [
    {
      key: "tick",
      header: <Checkbox aria-label="All cases" checked={all} onChange={() => toggleAll(!all).catch(toastError)} />,
      width: "16px",
      cell: (c) => (
        <Checkbox
          aria-label={c.title}
          tabIndex={-1}
          checked={isTicked(c)}
          disabled={isFixed(c)}
          onChange={() => toggle(c)}
        />
      ),
    },
    {
      key: "key",
      header: "ID",
      width: "80px",
      cell: (c) => (
        <Text span c="dimmed">
          {c.key}
        </Text>
      ),
    },
    { key: "title", header: "Title", width: "minmax(0, 1fr)", cell: (c) => c.title },
  ];
  return (
    <Flex
      direction="column"
      h={height}
      bd="1px solid var(--border)"
      bdrs="md"
      style={{ overflow: "hidden", "--gutter": "12px" }}
    >
      <Loaded query={query}>
        {({ total }) =>
          total > 0 ? (
            <VirtualTable
              label={label}
              columns={columns}
              rows={rows}
              rowHeight={34}
              onOpen={toggle}
              onToggle={toggle}
              isSelected={isTicked}
            />
          ) : (
            <Text c="dimmed" m="auto">
              No case matches.
            </Text>
          )
        }
      </Loaded>
    </Flex>
  );
}
