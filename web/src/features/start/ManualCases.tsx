import { Text } from "@mantine/core";
import type { Schemas } from "@/api/client";
import { CasePicker } from "@/features/sets/CasePicker";

interface Props {
  selection: Schemas["Selection"];
  manual: string[];
  onChange: (manual: string[]) => void;
}

/** Picks the cases that a person carries out this time. */
export function ManualCases({ selection, manual, onChange }: Props) {
  const always = new Set(selection.manual);
  return (
    <>
      <Text c="dimmed" mb={6}>
        A person follows the ticked cases, and marks each step.
      </Text>
      <CasePicker
        label="Cases to run by hand"
        selection={selection}
        picked={manual}
        isFixed={(c) => c.manual || always.has(c.id)}
        onChange={onChange}
        height={220}
      />
    </>
  );
}
