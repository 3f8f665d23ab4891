import { Text } from "@mantine/core";
import { Fragment } from "react";
import { allFields, inWords, read } from "./fields";
import { isAddress, isEncrypted, type Settings } from "./layers";
import classes from "./settings.module.css";

/** A layer of settings, for somebody who may not change it. */
export function SettingsSummary({ settings = {} }: { settings?: Settings }) {
  const lines = [
    ...Object.entries(settings.parameters ?? {}).map(([name, value]) => [
      isAddress(name) ? "Address of the app" : `<<${name}>>`,
      isEncrypted(value) ? "Set, and encrypted" : value,
    ]),
    ...allFields
      .filter((field) => read(settings, field) !== undefined)
      .map((field) => [field.label, inWords(field, read(settings, field))]),
  ];
  if (lines.length === 0) return <Text c="dimmed">Nothing is set here.</Text>;
  return (
    <dl className={classes.summary}>
      {lines.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
