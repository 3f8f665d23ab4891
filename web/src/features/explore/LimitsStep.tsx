import { Checkbox, Stack, Text, TextInput } from "@mantine/core";
import { $api } from "@/api/client";
import type { Draft, Permissions, StepProps } from "./assignment";
import classes from "./explore.module.css";

const permissions: [key: keyof Permissions, label: string, description: string][] = [
  ["create", "Create", "It may add records, such as an account or a comment."],
  ["edit", "Edit", "It may change records, also ones that it did not make."],
  ["delete", "Delete", "It may remove records, also ones that it did not make."],
];

const budgets: [key: keyof Draft["budget"], label: string, usual: number, max: number][] = [
  ["minutes", "Minutes", 15, 480],
  ["pages", "Pages", 150, 1000],
  ["cases", "Cases", 100, 500],
  ["model_calls", "Model calls", 60, 2000],
];

export function LimitsStep({ draft, change, problem }: StepProps) {
  const site = $api.useQuery("get", "/api/site").data;
  return (
    <>
      <Stack gap="sm" role="group" aria-label="What it may change">
        {permissions.map(([key, label, description]) => {
          const forced = key === "create" && draft.access === "sign_up";
          return (
            <Checkbox
              key={key}
              label={label}
              description={forced ? "Signing up needs this." : description}
              checked={forced || !!draft.permissions[key]}
              onChange={({ target }) =>
                forced || change({ permissions: { ...draft.permissions, [key]: target.checked } })
              }
            />
          );
        })}
      </Stack>
      <Text c="dimmed" size="sm">
        With all three off, only reads and the sign-in leave the browser. Purchases, billing, security changes and real
        messages are always avoided. An app that changes data when a page is merely opened cannot be protected.
      </Text>
      <div className={classes.budget}>
        {budgets.map(([key, label, usual, max]) => (
          <TextInput
            key={key}
            label={`${label}, at most`}
            type="number"
            min={1}
            max={max}
            placeholder={String(usual)}
            value={draft.budget[key] ?? ""}
            error={problem(`budget.${key}`)}
            onChange={({ target }) =>
              change({ budget: { ...draft.budget, [key]: target.value ? Number(target.value) : undefined } })
            }
          />
        ))}
      </div>
      {site?.mail && (
        <Checkbox
          label="Mail me when the cases are ready or my input is needed"
          checked={draft.notify}
          onChange={({ target }) => change({ notify: target.checked })}
        />
      )}
    </>
  );
}
