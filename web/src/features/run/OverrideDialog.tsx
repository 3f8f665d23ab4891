import { Group, Radio, Text, Textarea } from "@mantine/core";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import type { Run } from "@/api/results";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { type Fields, needed } from "@/ui/Form";
import { lookOf } from "@/ui/Verdict";

type Verdict = Schemas["Override"]["verdict"];

export function OverrideDialog({ project, run, onClose }: { project: string; run: Run; onClose: () => void }) {
  const others = (["passed", "failed", "blocked"] as const).filter((verdict) => verdict !== run.verdict);
  const [verdict, setVerdict] = useState<Verdict>(run.override ? undefined : others[0]);
  const override = $api.useMutation("put", "/api/projects/{project}/runs/{run}/override", {
    meta: { inline: true },
    onSuccess: onClose,
  });
  const submit = (field: Fields) =>
    override.mutate({ params: { path: { project, run: run.id } }, body: { verdict, reason: field("reason") } });
  return (
    <FormDialog
      title="Override the verdict"
      action="Save"
      saving={override}
      shown={["reason"]}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text c="dimmed">
        The run’s own verdict, {run.verdict}, stays visible beside yours. The change is kept in the audit log.
      </Text>
      <Radio.Group
        label="Verdict"
        value={verdict ?? "own"}
        onChange={(value) => setVerdict(others.find((other) => other === value))}
      >
        <Group mt={4}>
          {others.map((other) => (
            <Radio key={other} size="xs" value={other} label={lookOf(other).label} />
          ))}
          {run.override && <Radio size="xs" value="own" label="Take the override back" />}
        </Group>
      </Radio.Group>
      <Textarea
        {...needed}
        name="reason"
        label="Reason"
        data-autofocus
        rows={3}
        maxLength={1000}
        error={fieldError(override.error, "reason")}
      />
    </FormDialog>
  );
}
