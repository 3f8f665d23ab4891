import { Button, Group, Tooltip } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { MousePointer2, Pencil } from "lucide-react";
import { useProject } from "@/api/me";
import type { Trace } from "@/api/results";
import { caseQuery } from "@/features/editor/useSave";
import { usualAskSeconds } from "@/features/settings/layers";
import { TextLink } from "@/ui/links";
import { Reword } from "./Reword";
import type { Step } from "./steps";
import { useRunAgain } from "./useRunAgain";

/** What a tester can do about a step that failed or was blocked. */
export function Remedies({ trace: { run, case: frozen }, step }: { trace: Trace; step: Step }) {
  const { project, canEdit } = useProject();
  const again = useRunAgain(run, project);
  const [rewording, { open, close }] = useDisclosure();
  const id = run.case_id ?? "";
  const offered = canEdit && !!id && run.state === "finished";
  const stored = useQuery({ ...caseQuery(project, id), enabled: offered }).data;
  if (!offered) return null;
  if (step.code === "app_unreachable") {
    return (
      <TextLink to="/p/$project/settings/{-$section}" params={{ project, section: "environments" }}>
        See the environments’ addresses
      </TextLink>
    );
  }
  const place = step.number - 1;
  if (rewording && stored) return <Reword run={run} stored={stored} place={place} onClose={close} />;
  const [ran, now] = [frozen.case.steps[place], stored?.case.steps[place]];
  const ownStep = !step.isPrecondition && !frozen.called?.[place]?.length;
  const unchanged = now && !stored?.deleted && now.action === ran?.action && now.expected === ran?.expected;
  return (
    <Group gap={8}>
      {ownStep && unchanged && (
        <Button variant="default" size="xs" leftSection={<Pencil size={13} />} onClick={open}>
          Reword the step
        </Button>
      )}
      {step.verdict === "blocked" && (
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
      )}
      <TextLink to="/p/$project/cases/$case" params={{ project, case: id }}>
        Edit the case
      </TextLink>
    </Group>
  );
}
