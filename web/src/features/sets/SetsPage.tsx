import { Button, Text, VisuallyHidden } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link, useNavigate } from "@tanstack/react-router";
import { Layers, Play, Plus } from "lucide-react";
import { useState } from "react";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery } from "@/api/project";
import { StartDialog } from "@/features/start/StartDialog";
import { formatNumber } from "@/ui/format";
import { PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import { blankSet, type CaseSet, useSelectedCases, useSetsQuery } from "./queries";
import { SetDialog } from "./SetDialog";
import { describe } from "./wording";

function Size({ set }: { set: CaseSet }) {
  const total = useSelectedCases(set.selection).query.data?.total;
  return total !== undefined && formatNumber(total);
}

export function SetsPage() {
  const { project, canEdit } = useProject();
  const navigate = useNavigate();
  const query = useSetsQuery();
  const environments = useEnvironmentsQuery().data;
  const [creating, dialog] = useDisclosure();
  const [starting, setStarting] = useState<CaseSet>();
  const linkTo = ({ id }: CaseSet) => ({ to: "/p/$project/sets/$set", params: { project, set: id } }) as const;
  const columns: Column<CaseSet>[] = [
    {
      key: "name",
      header: "Set",
      width: "minmax(140px, 1fr)",
      cell: (set) => (
        <Link {...linkTo(set)} tabIndex={-1}>
          {set.name}
        </Link>
      ),
    },
    {
      key: "which",
      header: "Which cases",
      width: "minmax(140px, 1.4fr)",
      cell: (set) => (
        <Text span c="dimmed">
          {describe(set.selection)}
        </Text>
      ),
    },
    { key: "size", header: "Cases", width: "60px", cell: (set) => <Size key={set.id} set={set} /> },
    {
      key: "environment",
      header: "Environment",
      width: "140px",
      cell: (set) => environments?.find(({ id }) => id === set.environment)?.name ?? "–",
    },
    { key: "changed", header: "Changed", width: "100px", cell: (set) => <RelativeTime at={set.updated_at} /> },
  ];
  if (canEdit) {
    columns.push({
      key: "run",
      header: <VisuallyHidden>Run</VisuallyHidden>,
      width: "80px",
      align: "right",
      cell: (set) => (
        <Button
          variant="default"
          size="xs"
          leftSection={<Play size={13} />}
          aria-label={`Run ${set.name}`}
          onClick={() => setStarting(set)}
        >
          Run…
        </Button>
      ),
    });
  }
  return (
    <>
      <PageHeader title="Sets">
        {canEdit && (
          <Button leftSection={<Plus size={15} />} onClick={dialog.open}>
            New set
          </Button>
        )}
      </PageHeader>
      <Loaded query={query}>
        {(sets) =>
          sets.length > 0 ? (
            <VirtualTable
              label="Sets"
              columns={columns}
              rows={sets}
              rowHeight={44}
              onOpen={(set) => navigate(linkTo(set))}
            />
          ) : (
            <EmptyState
              icon={Layers}
              title="No sets yet"
              text="A set is cases that you often run together, such as the smoke tests before a release."
            />
          )
        }
      </Loaded>
      {creating && <SetDialog set={blankSet} onClose={dialog.close} />}
      {starting && <StartDialog set={starting} onClose={() => setStarting(undefined)} />}
    </>
  );
}
