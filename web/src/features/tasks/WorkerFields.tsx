import { useModelNames, usePoolNames } from "@/api/project";
import { type Field, model, pool, read, write } from "@/features/settings/fields";
import type { Settings } from "@/features/settings/layers";
import { offering } from "@/features/settings/RunSettingsForm";
import { SettingField } from "@/features/settings/SettingField";

interface Props {
  value: Settings;
  inherited: Settings;
  onChange: (value: Settings) => void;
}

/** Which model and which robots do a task's work. */
export function WorkerFields({ value, inherited, onChange }: Props) {
  const pools = usePoolNames();
  const models = useModelNames();
  const fields: Field[] = [offering({ ...model, choices: [] }, models), offering(pool, pools)];
  return fields.map((field) => (
    <SettingField
      key={field.path}
      field={field}
      value={read(value, field)}
      inherited={read(inherited, field)}
      onChange={(next) => onChange(write(value, field, next))}
    />
  ));
}
