import { NativeSelect, TextInput } from "@mantine/core";
import { type Choice, type Field, inWords, type Value } from "./fields";

interface Props {
  field: Field;
  value: Value;
  inherited: Value;
  error?: string;
  onChange: (value: Value) => void;
}

/** One setting. Left empty, it shows what is inherited. */
export function SettingField({ field, value, inherited, error, onChange }: Props) {
  const { label, hint, choices, scale, list } = field;
  const shared = { label, description: hint, error };
  const otherwise = inWords(field, inherited);
  if (choices) {
    // A value that is no longer offered must not look as if it were gone.
    const known = value === undefined || choices.some(([choice]) => choice === value);
    const offered: Choice[] = known ? choices : [...choices, [value as Choice[0], String(value)]];
    return (
      <NativeSelect
        {...shared}
        data={[
          { value: "", label: `${otherwise} (as usual)` },
          ...offered.map(([value, label]) => ({ value: String(value), label })),
        ]}
        value={String(value ?? "")}
        styles={{ input: { color: value === undefined ? "var(--text-dim)" : undefined } }}
        onChange={({ target }) => onChange(offered.find(([choice]) => String(choice) === target.value)?.[0])}
      />
    );
  }
  const parse = (text: string) =>
    scale ? Math.round(Number(text) * scale) : list ? text.split(/[\s,]+/).filter(Boolean) : text;
  return (
    <TextInput
      {...shared}
      {...(scale && { type: "number", min: 0, step: 1 / scale })}
      placeholder={otherwise}
      defaultValue={value === undefined ? "" : inWords(field, value)}
      onChange={({ target }) => onChange(target.value.trim() ? parse(target.value.trim()) : undefined)}
    />
  );
}
