import { Button, Group, Textarea } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import type { Run } from "@/api/results";
import { Clauses } from "@/features/editor/Clauses";
import grid from "@/features/editor/grid.module.css";
import { readingsByRow } from "@/features/editor/StepNote";
import { Form } from "@/ui/Form";
import { FormError } from "@/ui/states";
import { useRunAgain } from "./useRunAgain";

interface Props {
  run: Run;
  stored: Schemas["Case"];
  /** The step's place in the case, from 0. */
  place: number;
  onClose: () => void;
}

const parts = [
  { key: "action", label: "Action", read: "actions" },
  { key: "expected", label: "Expected result", read: "checks" },
] as const;

/** Edits one step beside its screenshot, and runs the case again. */
export function Reword({ run, stored, place, onClose }: Props) {
  const { project } = useProject();
  // A later version must not be overwritten, so this stays the one that the words came from.
  const [{ id, version, case: written, manual, lock, attachments }] = useState(stored);
  const [step, setStep] = useState(written.steps[place] ?? {});
  const contentWith = (edited: typeof step) => ({
    manual,
    lock,
    attachments,
    case: { ...written, steps: written.steps.with(place, edited) },
  });
  const [settled] = useDebouncedValue(step, 200);
  const { data } = $api.useQuery(
    "post",
    "/api/projects/{project}/reading",
    { params: { path: { project } }, body: contentWith(settled) },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const reading = readingsByRow(data?.steps)[place];
  const again = useRunAgain(run, project);
  const save = $api.useMutation("put", "/api/projects/{project}/cases/{case}", {
    meta: { inline: true },
    onSuccess: () => again.start(),
  });
  return (
    <Form
      onSubmit={() => save.mutate({ params: { path: { project, case: id } }, body: { ...contentWith(step), version } })}
    >
      {parts.map(({ key, label, read }) => (
        <div key={key}>
          <Textarea
            label={label}
            mb={4}
            autosize
            autoFocus={key === "action"}
            value={step[key] ?? ""}
            onChange={({ target }) => setStep({ ...step, [key]: target.value })}
          />
          <div className={grid.reading}>
            <Clauses clauses={reading?.[read] ?? []} checks={read === "checks"} />
          </div>
        </div>
      ))}
      <FormError error={save.error} />
      <Group gap={8}>
        <Button type="submit" size="xs" loading={save.isPending || again.isPending}>
          Save and run again
        </Button>
        <Button variant="default" size="xs" onClick={onClose}>
          Cancel
        </Button>
      </Group>
    </Form>
  );
}
