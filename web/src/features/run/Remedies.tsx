import { Button, Group, Tooltip } from "@mantine/core";
import { MousePointer2, Pencil } from "lucide-react";
import { useProject } from "@/api/me";
import type { Run } from "@/api/results";
import { usualAskSeconds } from "@/features/settings/layers";
import { ButtonLink } from "@/ui/links";
import { useRunAgain } from "./useRunAgain";

/** What a tester can do about a blocked step. */
export function Remedies({ run }: { run: Run }) {
  const { project, canEdit } = useProject();
  const again = useRunAgain(run, project);
  if (!canEdit || !run.case_id || run.state !== "finished") return null;
  return (
    <Group gap={8}>
      <ButtonLink
        variant="default"
        size="xs"
        leftSection={<Pencil size={13} />}
        to="/p/$project/cases/$case"
        params={{ project, case: run.case_id }}
      >
        Edit the case
      </ButtonLink>
      <Tooltip label="Runs the case again, and waits for you where it is stuck">
        <Button
          variant="default"
          size="xs"
          leftSection={<MousePointer2 size={13} />}
          loading={again.isPending}
          onClick={() => again.start({ ask_seconds: usualAskSeconds })}
        >
          Show it how
        </Button>
      </Tooltip>
    </Group>
  );
}
