import { Button, Group, Progress, Text, TextInput } from "@mantine/core";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject } from "@/api/project";
import { Form } from "@/ui/Form";
import { count, formatNumber } from "@/ui/format";
import { FormError, Loaded, Notice } from "@/ui/states";
import { toast } from "@/ui/toast";
import { Part, Section } from "./parts";

export function Budget() {
  const { isAdministrator } = useProject();
  return (
    <Section
      title="Model budget"
      text="How many tokens this project's runs and tasks may use in a calendar month, in UTC. They are counted as each run finishes, so runs under way may go over."
    >
      <Loaded query={$api.useQuery("get", "/api/projects/{project}/budget", useInProject())}>
        {({ used, monthly_tokens: limit }) => (
          <>
            <Part
              title="This month"
              text={
                limit
                  ? `${formatNumber(used)} of ${count(limit, "token")} used`
                  : `${count(used, "token")} used, with no limit`
              }
            >
              {limit > 0 && (
                <Progress
                  aria-label="Share of the budget used"
                  value={Math.min(100, (100 * used) / limit)}
                  color={used >= limit ? "var(--failed-fill)" : undefined}
                />
              )}
              {limit > 0 && used >= limit && (
                <Notice tone="blocked">
                  The budget is used up. Steps that need a model stop their runs, and the others run as usual.
                </Notice>
              )}
            </Part>
            {isAdministrator ? <Limit limit={limit} /> : <Text c="dimmed">An administrator can change the limit.</Text>}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Limit({ limit }: { limit: number }) {
  const request = useInProject();
  const save = $api.useMutation("put", "/api/projects/{project}/budget", {
    meta: { inline: true },
    onSuccess: () => toast("The budget is saved."),
  });
  return (
    <Form onSubmit={(field) => save.mutate({ ...request, body: { monthly_tokens: Number(field("limit")), used: 0 } })}>
      <Group gap={8} align="flex-end">
        <TextInput
          name="limit"
          label="Tokens a month"
          placeholder="No limit"
          type="number"
          min={1}
          max={1e15}
          defaultValue={limit || ""}
        />
        <Button type="submit" loading={save.isPending}>
          Save
        </Button>
      </Group>
      <FormError error={save.error} />
    </Form>
  );
}
