import { Checkbox, Paper, Stack, Text, TextInput } from "@mantine/core";
import { isAddress } from "@/features/settings/layers";
import classes from "@/features/settings/settings.module.css";
import { needed } from "@/ui/Form";
import type { Start } from "./useStart";

/** Asks for the parameters that the cases need and nothing sets. */
export function MissingValues({ start: { choices, choose, missing, environment, usualName } }: { start: Start }) {
  const address = missing.find(isAddress);
  const others = missing.filter((name) => name !== address);
  const field = (name: string) => ({
    value: choices.given[name] ?? "",
    onChange: ({ target }: { target: HTMLInputElement }) =>
      choose({ given: { ...choices.given, [name]: target.value } }),
  });
  return (
    <Paper p="md" radius="lg" bg="var(--sunken)" withBorder>
      <Stack gap="sm">
        {address && (
          <TextInput
            {...needed}
            {...field(address)}
            label="Where is the app?"
            placeholder="https://app.example.com"
            inputMode="url"
            autoFocus
          />
        )}
        {others.length > 0 && (
          <>
            <Text c="dimmed">The cases need these values, and are blocked without them.</Text>
            <div className={classes.fields}>
              {others.map((name) => (
                <TextInput key={name} {...field(name)} label={name} autoComplete="off" />
              ))}
            </div>
          </>
        )}
        <Checkbox
          label={environment ? `Keep in the environment ${environment.name}` : "Keep as an environment, for next time"}
          checked={choices.keep}
          onChange={({ target }) => choose({ keep: target.checked })}
        />
        {choices.keep && !environment && (
          <TextInput
            label="Name of the environment"
            placeholder={usualName}
            maxLength={100}
            value={choices.name}
            onChange={({ target }) => choose({ name: target.value })}
          />
        )}
      </Stack>
    </Paper>
  );
}
