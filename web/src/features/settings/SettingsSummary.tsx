import { Text } from "@mantine/core";
import { allFields, inWords, read } from "./fields";
import { isAddress, isEncrypted, type Settings } from "./layers";
import { Facts } from "./parts";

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
  return <Facts facts={lines} />;
}
