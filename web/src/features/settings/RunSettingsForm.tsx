import { Stack } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { $api } from "@/api/client";
import { useModelNames, usePoolNames } from "@/api/project";
import { fieldError } from "@/ui/errors";
import { Tag } from "@/ui/Verdict";
import { browser, credential, type Field, folder, model, pool, read, running, watching, write } from "./fields";
import type { Settings } from "./layers";
import { ParameterFields } from "./ParameterFields";
import { SettingField } from "./SettingField";
import classes from "./settings.module.css";

interface Props {
  project: string;
  /** Typed fields keep their own text: to show another layer, give the form another key. */
  value: Settings;
  onChange: (value: Settings) => void;
  /** The layers below this one, joined. */
  inherited?: Settings;
  /** Parameters that get a row although no layer has them. */
  wanted?: string[];
  /** The API's refusal of a body that has the layer under "settings". */
  error?: unknown;
  /** Settings that the caller shows itself. */
  without?: Field[];
}

export function offering(field: Field, names: string[] = []): Field {
  const choices = [...new Set(names)].map((name): [string, string] => [name, name]);
  return { ...field, choices: [...choices, ...(field.choices ?? [])] };
}

/** Edits one layer of run settings. It is for testers and admins. */
export function RunSettingsForm({ project, value, onChange, inherited = {}, wanted = [], error, without = [] }: Props) {
  const path = { project };
  const pools = usePoolNames();
  const models = useModelNames();
  const folders = $api.useQuery("get", "/api/projects/{project}/credential-folders", { params: { path } }).data;
  const query = { folder: value.credential_folder ?? inherited.credential_folder };
  const credentials = $api
    .useQuery("get", "/api/projects/{project}/credentials", { params: { path, query } })
    .data?.credentials.map(({ name }) => name);

  const errorOf = (field: Field) => fieldError(error, `settings.${field.path}`);
  const own = (field: Field) => !without.some(({ path }) => path === field.path);
  const grid = (fields: Field[]) => (
    <div className={classes.fields}>
      {fields.filter(own).map((field) => (
        <SettingField
          key={field.path}
          field={field}
          value={read(value, field)}
          inherited={read(inherited, field)}
          error={errorOf(field)}
          onChange={(next) => onChange(write(value, field, next))}
        />
      ))}
    </div>
  );
  const folded = (title: string, fields: Field[]) => {
    const changed = fields.filter((field) => own(field) && read(value, field) !== undefined).length;
    return (
      <details
        className={classes.fold}
        ref={(details) => {
          if (details && fields.some(errorOf)) details.open = true;
        }}
      >
        <summary>
          <ChevronRight size={14} />
          {title}
          {changed > 0 && <Tag>{changed} set</Tag>}
        </summary>
        {grid(fields)}
      </details>
    );
  };
  return (
    <Stack gap="md">
      <ParameterFields
        initial={value.parameters}
        inherited={inherited.parameters}
        wanted={wanted}
        error={error}
        onChange={(parameters) => onChange({ ...value, parameters })}
      />
      {grid([offering(credential, credentials), offering(model, models), ...watching])}
      <div>
        {folded("Timing and limits", running)}
        {folded("Browser", browser)}
        {folded("Pool and credential folder", [offering(pool, pools), offering(folder, folders)])}
      </div>
    </Stack>
  );
}
