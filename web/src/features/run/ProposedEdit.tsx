import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import type { Trace } from "@/api/results";
import { caseQuery } from "@/features/editor/useSave";
import { FormError } from "@/ui/states";
import classes from "./account.module.css";
import type { Step } from "./steps";

/** Splits two texts into the words that both start with, those that differ, and those that both end with. */
function difference(was: string, now: string) {
  const words = (text: string) => text.split(/([^\p{L}\p{N}])/u);
  const [a, b] = [words(was), words(now)];
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const middle = (list: string[]) => list.slice(head, list.length - tail).join("");
  return {
    start: a.slice(0, head).join(""),
    removed: middle(a),
    added: middle(b),
    end: a.slice(a.length - tail).join(""),
  };
}

export function ProposedEdit({ trace: { run, case: frozen }, step }: { trace: Trace; step: Step }) {
  const { project, canEdit } = useProject();
  const id = run.case_id ?? "";
  const edit = step.proposed_edit ?? "";
  const stored = useQuery({ ...caseQuery(project, id), enabled: !!id });
  const accept = $api.useMutation("post", "/api/projects/{project}/runs/{run}/accept-edit", { meta: { inline: true } });
  const ownStep = !step.isPrecondition && !frozen.called?.[step.number - 1]?.length;
  const accepted = accept.isSuccess || (ownStep && stored.data?.case.steps[step.number - 1]?.action === edit);
  const { start, removed, added, end } = difference(ownStep || step.isPrecondition ? step.action : "", edit);
  return (
    <div className={classes.edit}>
      <h3>Proposed edit</h3>
      <p>
        {start}
        {removed && <del>{removed}</del>}
        {added && <ins>{added}</ins>}
        {end}
      </p>
      {accepted ? (
        <Text c="dimmed" role="status">
          The case now has this wording. Run it again to try it.
        </Text>
      ) : (
        canEdit &&
        id &&
        ownStep &&
        run.state === "finished" && (
          <Group>
            <Button
              size="xs"
              leftSection={<Check size={14} />}
              loading={accept.isPending}
              onClick={() => accept.mutate({ params: { path: { project, run: run.id } }, body: { step: step.number } })}
            >
              Accept the edit
            </Button>
          </Group>
        )
      )}
      <FormError error={accept.error} />
    </div>
  );
}
