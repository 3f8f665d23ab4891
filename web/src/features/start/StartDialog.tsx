import { Button, Group, NativeSelect, Stack, TextInput } from "@mantine/core";
import { Play } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useEnvironmentsQuery, useModelNames, useProjectQuery } from "@/api/project";
import { allFields, type Field, model, pool, read, write } from "@/features/settings/fields";
import { addressOf } from "@/features/settings/layers";
import { offering, RunSettingsForm } from "@/features/settings/RunSettingsForm";
import { SettingField } from "@/features/settings/SettingField";
import classes from "@/features/settings/settings.module.css";
import { Dialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { Form } from "@/ui/Form";
import { count } from "@/ui/format";
import { FormError, Loaded } from "@/ui/states";
import { Fold } from "./Fold";
import { ManualCases } from "./ManualCases";
import { MissingValues } from "./MissingValues";
import { SecondTry } from "./SecondTry";
import styles from "./start.module.css";
import { type Subject, useStart } from "./useStart";
import { type NewCredential, Warnings } from "./Warnings";

const CredentialDialog = lazy(async () => ({
  default: (await import("@/features/settings/CredentialDialog")).CredentialDialog,
}));

const pace: Field = {
  path: "pace_ms",
  label: "Pace",
  otherwise: "Full speed",
  choices: [
    [0, "Full speed"],
    [700, "Slow enough to watch"],
    [2000, "Slow enough to step in"],
  ],
};

const width = 560;

/** Starts an execution of a selection or a set, and goes to it. Mount it only while it is open. */
export function StartDialog({ onClose, ...subject }: Subject & { onClose: () => void }) {
  const [project, environments] = [useProjectQuery(), useEnvironmentsQuery()];
  if (project.data && environments.data) {
    return <StartForm subject={subject} project={project.data} environments={environments.data} onClose={onClose} />;
  }
  const failed = [project, environments].find(({ error }) => error);
  return (
    failed && (
      <Dialog title="Run cases" width={width} onClose={onClose}>
        <Loaded<unknown> query={failed}>{() => null}</Loaded>
      </Dialog>
    )
  );
}

interface Props {
  subject: Subject;
  project: Schemas["Project"];
  environments: Schemas["Environment"][];
  onClose: () => void;
}

function StartForm({ subject, project, environments, onClose }: Props) {
  const start = useStart(subject, project, environments);
  const { choices, choose, preview, inherited, missing, submit } = start;
  const { settings } = choices;
  const [adding, setAdding] = useState<NewCredential>();
  const pools = $api.useQuery("get", "/api/pools").data;
  const models = useModelNames();
  if (adding) {
    return (
      <Suspense>
        <CredentialDialog {...adding} stored={undefined} onClose={() => setAdding(undefined)} />
      </Suspense>
    );
  }
  const setting = (field: Field) => (
    <SettingField
      field={field}
      value={read(settings, field)}
      inherited={read(inherited, field)}
      onChange={(value) => choose({ settings: write(settings, field, value) })}
    />
  );
  const own = [model, pool, pace];
  const changed = allFields.filter(
    (field) => !own.some(({ path }) => path === field.path) && read(settings, field) !== undefined,
  );
  const more = changed.length + Object.keys(settings.parameters ?? {}).length;
  const manual = preview.data?.manual ?? 0;
  const title = `Run ${subject.set?.name ?? (preview.data ? count(preview.data.runs, "case") : "cases")}`;
  return (
    <Dialog title={title} width={width} onClose={onClose}>
      <Form onSubmit={() => submit.mutate({ pending: false })}>
        {environments.length > 0 && (
          <NativeSelect
            label="Environment"
            description={addressOf(start.settings)}
            inputWrapperOrder={["label", "input", "description"]}
            data={[
              ...environments.map(({ id, name }) => ({ value: id, label: name })),
              ...(subject.set?.environment ? [] : [{ value: "", label: "None" }]),
            ]}
            value={choices.environment}
            onChange={({ target }) => choose({ environment: target.value })}
          />
        )}
        {missing.length > 0 && <MissingValues start={start} />}
        <Warnings
          start={start}
          pools={pools}
          models={models}
          onAddCredential={(credential) => start.keep.mutate(undefined, { onSuccess: () => setAdding(credential) })}
        />
        <div className={classes.fields}>
          {setting(offering(model, models))}
          {setting(
            offering(
              pool,
              pools?.map(({ name }) => name),
            ),
          )}
          <TextInput
            label="Runs at once"
            type="number"
            min={1}
            max={1000}
            required
            withAsterisk={false}
            defaultValue={choices.parallel}
            onChange={({ target }) => choose({ parallel: target.valueAsNumber || 1 })}
          />
          {setting(pace)}
        </div>
        <SecondTry checked={choices.retry} onChange={(retry) => choose({ retry })} />
        <Stack gap={0}>
          <Fold title="Cases to run by hand" note={manual > 0 && count(manual, "run")}>
            <ManualCases
              selection={start.selection}
              manual={choices.manual}
              onChange={(ids) => choose({ manual: ids })}
            />
          </Fold>
          <Fold
            title="Parameters and more settings"
            note={more > 0 && `${more} set`}
            forced={!missing.length && !!fieldError(submit.error, "settings")}
          >
            <RunSettingsForm
              project={project.id}
              value={settings}
              inherited={inherited}
              without={own}
              error={submit.error}
              onChange={(next) => choose({ settings: next })}
            />
          </Fold>
        </Stack>
        <Stack gap="sm" className={styles.footer}>
          <FormError error={submit.error ?? start.keep.error ?? preview.error} />
          <Group justify="flex-end" gap={8}>
            <Button
              variant="default"
              disabled={submit.isPending}
              onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && submit.mutate({ pending: true })}
            >
              Start later
            </Button>
            <Button type="submit" leftSection={<Play size={15} />} loading={submit.isPending} data-autofocus>
              Run
            </Button>
          </Group>
        </Stack>
      </Form>
    </Dialog>
  );
}
