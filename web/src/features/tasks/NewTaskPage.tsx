import { Button, Group, NativeSelect, Text, Textarea, TextInput, Title } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { Sparkles } from "lucide-react";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery, useInProject, useProjectQuery } from "@/api/project";
import { addressOf, layered, type Settings } from "@/features/settings/layers";
import { fieldError } from "@/ui/errors";
import { Form, needed } from "@/ui/Form";
import { withMod } from "@/ui/keys";
import { ButtonLink } from "@/ui/links";
import { PageBody, PageHeader } from "@/ui/Page";
import { EmptyState, FormError, Loaded } from "@/ui/states";
import { OnlyTesters, submitOnModEnter, TasksLink } from "./parts";
import { type Reference, References } from "./References";
import classes from "./tasks.module.css";
import { WorkerFields } from "./WorkerFields";

export function NewTaskPage() {
  const { project, canEdit, isAdministrator } = useProject();
  const [policy, environments, own] = [
    $api.useQuery("get", "/api/model-policy"),
    useEnvironmentsQuery(),
    useProjectQuery(),
  ];
  const noModel = (
    <EmptyState
      icon={Sparkles}
      title="Building a case needs a model"
      text={`None is allowed on this server yet. ${isAdministrator ? "Allow one" : "An administrator can allow one"} in the settings. Writing a case, or recording one by hand in the editor, needs no model.`}
    >
      {isAdministrator && (
        <ButtonLink to="/p/$project/settings/{-$section}" params={{ project, section: "models" }}>
          Allow a model
        </ButtonLink>
      )}
      <ButtonLink to="/p/$project/cases/$case" params={{ project, case: "new" }} variant="default">
        Write a case
      </ButtonLink>
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="New task" parent={<TasksLink />} />
      {canEdit ? (
        <Loaded query={policy}>
          {({ models: [first] }) =>
            first ? (
              <Loaded query={environments}>
                {(all) => (
                  <Loaded query={own}>
                    {({ settings }) => <PromptForm environments={all} base={settings} firstModel={first.name} />}
                  </Loaded>
                )}
              </Loaded>
            ) : (
              noModel
            )
          }
        </Loaded>
      ) : (
        <OnlyTesters />
      )}
    </>
  );
}

interface Props {
  environments: Schemas["Environment"][];
  base: Settings | undefined;
  firstModel: string;
}

function PromptForm({ environments, base, firstModel }: Props) {
  const inProject = useInProject();
  const navigate = useNavigate();
  const [environment, setEnvironment] = useState(environments[0]?.id ?? "");
  const [chosen, setChosen] = useState<Settings>({});
  const [references, setReferences] = useState<Reference[]>([]);
  const inherited = layered(base, environments.find(({ id }) => id === environment)?.settings);
  const hasModel = inherited.model && inherited.model !== "none";
  const settings = { ...chosen, model: chosen.model ?? (hasModel ? undefined : firstModel) };
  const address = addressOf(inherited);
  const create = $api.useMutation("post", "/api/projects/{project}/authoring", {
    meta: { inline: true },
    onSuccess: ({ id }) => navigate({ to: "/p/$project/tasks/$task", params: { ...inProject.params.path, task: id } }),
  });
  return (
    <PageBody width={680}>
      <Title order={2} size="h1" mt="lg">
        Build a case from a description
      </Title>
      <Text c="dimmed" mt={4} mb="lg">
        An agent proposes an outline. Once you agree, it builds the case in a real browser and proves it. Nothing is
        saved until you accept it.
      </Text>
      <Form
        onSubmit={(field) =>
          create.mutate({
            ...inProject,
            body: {
              prompt: field("prompt"),
              url: field("url"),
              environment,
              settings,
              references: references.map(({ id }) => id),
            },
          })
        }
      >
        <Textarea
          {...needed}
          name="prompt"
          label="What should the case test?"
          description="This goes to the model, so leave passwords out. The case signs in with a stored credential."
          placeholder="Such as: Sign in, put two different books in the cart, and check that the total is the sum of their prices."
          inputWrapperOrder={["label", "input", "description", "error"]}
          autosize
          minRows={4}
          maxLength={8000}
          autoFocus
          error={fieldError(create.error, "prompt")}
          onKeyDown={submitOnModEnter}
        />
        <div className={classes.fields}>
          <NativeSelect
            label="Environment"
            data={[...environments.map(({ id, name }) => ({ value: id, label: name })), { value: "", label: "None" }]}
            value={environment}
            onChange={({ target }) => setEnvironment(target.value)}
          />
          <TextInput
            name="url"
            label="Start at"
            placeholder={address ?? "https://app.example.com"}
            required={!address}
            withAsterisk={false}
            error={fieldError(create.error, "url")}
          />
          <WorkerFields value={settings} inherited={inherited} onChange={setChosen} />
        </div>
        <References value={references} onChange={setReferences} empty="With none chosen, the agent finds its own." />
        <FormError error={create.error} shown={["prompt", "url"]} />
        <Group justify="flex-end">
          <Text size="xs" c="dimmed">
            {withMod("Enter")}
          </Text>
          <Button type="submit" leftSection={<Sparkles size={15} />} loading={create.isPending}>
            Plan the case
          </Button>
        </Group>
      </Form>
    </PageBody>
  );
}
