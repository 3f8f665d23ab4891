import { Checkbox } from "@mantine/core";

export function SecondTry({ checked, onChange }: { checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <Checkbox
      label="Give failures a second try"
      description="Their steps are done again at the end. A case that passes then is marked flaky."
      checked={checked}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}
