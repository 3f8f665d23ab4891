import { NativeSelect, Textarea, TextInput } from "@mantine/core";
import { useProject } from "@/api/me";
import { useCredentialsQuery, useEnvironmentsQuery, useProjectQuery } from "@/api/project";
import { addressOf, layered } from "@/features/settings/layers";
import { fieldError } from "@/ui/errors";
import { FactList, Section } from "./parts";
import classes from "./tasks.module.css";
import type { Draft, Plan } from "./usePlan";
import { WorkerFields } from "./WorkerFields";

const choices = (none: string, names: (string | undefined)[]) => [
  { value: "", label: none },
  ...new Set(names.filter((name): name is string => !!name)),
];

export function InfoFields({ plan: { draft, change, editable, error }, final }: { plan: Plan; final: boolean }) {
  const { canEdit } = useProject();
  const { info, settings } = draft;
  const environments = useEnvironmentsQuery().data ?? [];
  const environment = environments.find(({ name }) => name === info.environment);
  const inherited = layered(useProjectQuery().data?.settings, environment?.settings);
  const credentials = useCredentialsQuery(inherited.credential_folder, canEdit).data?.credentials;
  const field = (key: keyof Draft["info"]) => ({
    value: info[key] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      change({ info: { ...info, [key]: target.value || (key === "name" ? "" : undefined) } }),
  });
  if (final || !canEdit) {
    const { credential, model, pool } = layered(inherited, settings);
    const facts = {
      Name: info.name,
      Description: info.description,
      "Start at": info.url ?? addressOf(inherited),
      Environment: info.environment,
      Credential: credential,
      Model: model,
      Pool: pool,
    };
    return (
      <Section title="Test information">
        <FactList facts={facts} />
      </Section>
    );
  }
  const text = { readOnly: !editable, className: classes.wide };
  return (
    <Section title="Test information">
      <div className={classes.fields}>
        <TextInput label="Name" maxLength={200} {...text} {...field("name")} />
        <Textarea label="Description" autosize maxLength={4000} {...text} {...field("description")} />
        <TextInput
          label="Start at"
          placeholder={addressOf(inherited) ?? "https://app.example.com"}
          error={fieldError(error, "info.url")}
          {...text}
          {...field("url")}
        />
        <fieldset disabled={!editable}>
          <NativeSelect
            label="Environment"
            data={choices("None", [...environments.map(({ name }) => name), info.environment])}
            {...field("environment")}
          />
          <NativeSelect
            label="Credential"
            data={choices(inherited.credential ? `${inherited.credential} (as usual)` : "None", [
              ...(credentials ?? []).map(({ name }) => name),
              info.credential,
            ])}
            {...field("credential")}
          />
          <WorkerFields value={settings} inherited={inherited} onChange={(next) => change({ settings: next })} />
        </fieldset>
      </div>
    </Section>
  );
}
