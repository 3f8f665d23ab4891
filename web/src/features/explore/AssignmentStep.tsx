import { NativeSelect, TextInput } from "@mantine/core";
import { useEnvironmentsQuery } from "@/api/project";
import { browser, read, write } from "@/features/settings/fields";
import { addressOf } from "@/features/settings/layers";
import { SettingField } from "@/features/settings/SettingField";
import { Fold } from "@/features/start/Fold";
import tasks from "@/features/tasks/tasks.module.css";
import { WorkerFields } from "@/features/tasks/WorkerFields";
import type { StepProps } from "./assignment";

export function AssignmentStep({ draft, change, inherited, problem }: StepProps) {
  const environments = useEnvironmentsQuery().data ?? [];
  const choose = (environment: string) =>
    change({ environment, url: addressOf(environments.find(({ id }) => id === environment)?.settings) ?? draft.url });
  return (
    <>
      <TextInput
        label="Start at"
        description="Use a test site. The explorer stays on this address."
        placeholder="https://staging.example.com"
        value={draft.url}
        error={problem("url")}
        onChange={({ target }) => change({ url: target.value })}
      />
      <div className={tasks.fields}>
        <NativeSelect
          label="Environment"
          data={[...environments.map(({ id, name }) => ({ value: id, label: name })), { value: "", label: "None" }]}
          value={draft.environment}
          onChange={({ target }) => choose(target.value)}
        />
        <TextInput
          label="The app’s other addresses"
          placeholder="Such as https://api.example.com"
          value={draft.origins}
          error={problem("origins")}
          onChange={({ target }) => change({ origins: target.value })}
        />
        <WorkerFields value={draft.settings} inherited={inherited} onChange={(settings) => change({ settings })} />
      </div>
      <Fold title="Browser and device" note={false} forced={!!problem("settings.browser")}>
        <div className={tasks.fields}>
          {browser.map((field) => (
            <SettingField
              key={field.path}
              field={field.path === "browser.device" ? { ...field, hint: "Such as iPhone 15 landscape" } : field}
              value={read(draft.settings, field)}
              inherited={read(inherited, field)}
              error={problem(`settings.${field.path}`)}
              onChange={(value) => change({ settings: write(draft.settings, field, value) })}
            />
          ))}
        </div>
      </Fold>
    </>
  );
}
