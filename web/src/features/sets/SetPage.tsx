import { ActionIcon, Box, Button, Tooltip } from "@mantine/core";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Layers, Play, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery } from "@/api/project";
import { Facts } from "@/features/executions/parts";
import { StartDialog } from "@/features/start/StartDialog";
import { useConfirm } from "@/ui/confirm";
import { formatNumber } from "@/ui/format";
import { PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { AddCases } from "./AddCases";
import { type CaseSet, useSelectedCases } from "./queries";
import { SetCases } from "./SetCases";
import { SetDialog } from "./SetDialog";
import { describe } from "./wording";

export function SetPage() {
  const { project, set: id } = useParams({ from: "/p/$project/sets/$set" });
  const query = $api.useQuery("get", "/api/projects/{project}/sets/{id}", { params: { path: { project, id } } });
  return <Loaded query={query}>{(set) => <SetScreen set={set} />}</Loaded>;
}

function SetScreen({ set }: { set: CaseSet }) {
  const { project, canEdit } = useProject();
  const navigate = useNavigate();
  const confirm = useConfirm();
  const [dialog, setDialog] = useState<"edit" | "add" | "start">();
  const close = () => setDialog(undefined);
  const environment = useEnvironmentsQuery().data?.find(({ id }) => id === set.environment);
  const { query, rows } = useSelectedCases(set.selection);
  const remove = $api.useMutation("delete", "/api/projects/{project}/sets/{id}", {
    onSuccess: () => navigate({ to: "/p/$project/sets", params: { project }, replace: true }),
  });
  async function askToDelete() {
    if (
      await confirm({
        title: `Delete ${set.name}?`,
        text: "Its cases and their results stay.",
        action: "Delete the set",
        danger: true,
      })
    ) {
      remove.mutate({ params: { path: { project, id: set.id } } });
    }
  }
  const hint = set.selection.filter
    ? "No case matches its filter now."
    : canEdit && "Add cases here, or tick some under Cases.";
  return (
    <>
      <PageHeader
        title={set.name}
        parent={
          <Link to="/p/$project/sets" params={{ project }}>
            Sets
          </Link>
        }
      >
        {canEdit && (
          <>
            <Tooltip label="Delete the set">
              <ActionIcon aria-label="Delete the set" size={32} onClick={askToDelete}>
                <Trash2 size={15} />
              </ActionIcon>
            </Tooltip>
            <Button variant="default" onClick={() => setDialog("edit")}>
              Edit…
            </Button>
            <Button
              variant={rows.length > 0 ? "default" : "filled"}
              leftSection={<Plus size={15} />}
              onClick={() => setDialog("add")}
            >
              Add cases…
            </Button>
            {rows.length > 0 && (
              <Button leftSection={<Play size={15} />} onClick={() => setDialog("start")}>
                Run…
              </Button>
            )}
          </>
        )}
      </PageHeader>
      <Box px="var(--gutter)" py={9} style={{ borderBottom: "1px solid var(--border)" }}>
        <Facts
          facts={{
            Cases: query.data && formatNumber(rows.length),
            Which: describe(set.selection),
            Environment: environment?.name,
            "At once": set.parallel || 1,
          }}
        />
      </Box>
      <Loaded query={query}>
        {({ total }) =>
          total > 0 ? (
            <SetCases set={set} rows={rows} />
          ) : (
            <EmptyState icon={Layers} title="The set has no cases" text={hint} />
          )
        }
      </Loaded>
      {dialog === "edit" && <SetDialog set={set} onClose={close} />}
      {dialog === "add" && <AddCases set={set} onClose={close} />}
      {dialog === "start" && <StartDialog set={set} onClose={close} />}
    </>
  );
}
