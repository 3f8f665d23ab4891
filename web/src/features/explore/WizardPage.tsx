import { Button, Group, Text, Title } from "@mantine/core";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery, useProjectQuery } from "@/api/project";
import { addressOf, layered, type Settings } from "@/features/settings/layers";
import { OnlyTesters, TasksLink } from "@/features/tasks/parts";
import { fieldError } from "@/ui/errors";
import { Form } from "@/ui/Form";
import { TextLink } from "@/ui/links";
import { PageBody, PageHeader } from "@/ui/Page";
import { FormError, Loaded, Notice } from "@/ui/states";
import { AccessStep } from "./AccessStep";
import { AssignmentStep } from "./AssignmentStep";
import { newDraft, problemsOf } from "./assignment";
import { CoverageStep } from "./CoverageStep";
import classes from "./explore.module.css";
import { LimitsStep } from "./LimitsStep";
import { useLaunch } from "./useLaunch";

const steps = [
  {
    name: "Assignment",
    heading: "Which app should be explored?",
    fields: ["url", "origins", "settings.browser"],
    Fields: AssignmentStep,
  },
  { name: "Access", heading: "How does the explorer get in?", fields: ["credential"], Fields: AccessStep },
  {
    name: "Coverage",
    heading: "What should the cases cover?",
    fields: ["flows", "kinds", "notes", "attachments"],
    Fields: CoverageStep,
  },
  { name: "Limits", heading: "What may it change in the app?", fields: ["budget"], Fields: LimitsStep },
] as const;

export function WizardPage() {
  const { canEdit } = useProject();
  const [environments, own] = [useEnvironmentsQuery(), useProjectQuery()];
  return (
    <>
      <PageHeader title="Explore an app" parent={<TasksLink />} />
      {canEdit ? (
        <Loaded query={environments}>
          {(all) => <Loaded query={own}>{({ settings }) => <Wizard environments={all} base={settings} />}</Loaded>}
        </Loaded>
      ) : (
        <OnlyTesters />
      )}
    </>
  );
}

function Wizard({ environments, base }: { environments: Schemas["Environment"][]; base: Settings | undefined }) {
  const { project } = useProject();
  const navigate = useNavigate({ from: "/p/$project/tasks/explore" });
  const { step: number = 1 } = useSearch({ from: "/p/$project/tasks/explore" });
  const [first] = environments;
  const [draft, setDraft] = useState(() => newDraft(addressOf(layered(base, first?.settings)) ?? "", first?.id ?? ""));
  const [strict, setStrict] = useState(false);
  const step = steps[number - 1] ?? steps[0];
  const at = steps.indexOf(step);
  const last = at === steps.length - 1;
  const go = (place: number) => place >= 0 && navigate({ search: { step: place + 1 } });
  const firstWith = (has: (field: string) => unknown) => steps.findIndex(({ fields }) => fields.some(has));
  const { launch, error, checking, busy, failure } = useLaunch((refusal) =>
    go(firstWith((field) => fieldError(refusal, field))),
  );
  const problems = problemsOf(draft);

  function submit() {
    const wanting = firstWith((field) => problems[field]);
    const held = wanting >= 0 && wanting <= at;
    setStrict(held);
    if (held) go(wanting);
    else if (last) launch(draft);
    else go(at + 1);
  }

  return (
    <PageBody width={640}>
      <nav className={classes.steps} aria-label="Steps">
        {steps.map(({ name }, place) => (
          <Link
            key={name}
            to="/p/$project/tasks/explore"
            params={{ project }}
            search={{ step: place + 1 }}
            data-reached={place <= at || undefined}
          >
            {place + 1}. {name}
          </Link>
        ))}
      </nav>
      <Title order={2} size="h1" mb="lg" aria-live="polite">
        {step.heading}
      </Title>
      <Form onSubmit={submit}>
        <step.Fields
          draft={draft}
          change={(part) => setDraft((now) => ({ ...now, ...part }))}
          inherited={layered(base, environments.find(({ id }) => id === draft.environment)?.settings)}
          problem={(field) => (strict && problems[field]) || fieldError(error, field)}
        />
        <FormError error={error} shown={steps.flatMap(({ fields }) => [...fields])} />
        {failure && <Notice tone="failed">{failure}</Notice>}
        {checking && (
          <Notice
            tone="neutral"
            action={
              <TextLink to="/p/$project/tasks/$task" params={{ project, task: checking.id }}>
                Open the task
              </TextLink>
            }
          >
            {checking.waiting ? `Waiting for ${checking.waiting}.` : "Checking that the robot can get in…"}
          </Notice>
        )}
        <Group justify="flex-end" gap={8} mt="sm">
          <Text size="xs" c="dimmed" mr="auto">
            Step {at + 1} of {steps.length}
          </Text>
          {at > 0 && (
            <Button variant="default" onClick={() => go(at - 1)}>
              Back
            </Button>
          )}
          <Button type="submit" leftSection={last && <Compass size={15} />} loading={last && busy}>
            {last ? "Start exploring" : "Next"}
          </Button>
        </Group>
      </Form>
    </PageBody>
  );
}
