import { Button, Group, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { $api, api, dataOf, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject } from "@/api/project";
import { FolderInput } from "@/features/cases/FolderInput";
import { useOpenExecution } from "@/features/executions/useOpenExecution";
import { Form, needed } from "@/ui/Form";
import { ButtonLink } from "@/ui/links";
import { Loaded, Notice } from "@/ui/states";
import { type Task, useInTask } from "./queries";
import classes from "./tasks.module.css";

/** The case that a task has built: to accept, or to open once it is saved. */
export function Review({ task }: { task: Task }) {
  const { project } = useProject();
  const query = $api.useQuery("get", "/api/projects/{project}/tasks/{task}/cases", useInTask(task.id));
  return (
    <Loaded query={query}>
      {([proposed]) =>
        proposed?.case_id ? (
          <Notice
            tone="passed"
            action={
              <ButtonLink to="/p/$project/cases/$case" params={{ project, case: proposed.case_id }} size="xs">
                Open the case
              </ButtonLink>
            }
          >
            Saved as {proposed.case.id}: {proposed.case.title}
          </Notice>
        ) : (
          proposed && <Acceptance task={task} proposed={proposed} />
        )
      }
    </Loaded>
  );
}

function Acceptance({ task, proposed }: { task: Task; proposed: Schemas["TaskCase"] }) {
  const { project, canEdit } = useProject();
  const [inProject, inTask] = [useInProject(), useInTask(task.id)];
  const [navigate, openExecution] = [useNavigate(), useOpenExecution()];
  const discard = $api.useMutation("post", "/api/projects/{project}/tasks/{task}/stop");
  const accept = useMutation({
    async mutationFn({ run, ...body }: Schemas["TasksFiling"] & { run: boolean }) {
      const params = { path: { ...inTask.params.path, number: proposed.number } };
      const { id } = await dataOf(
        api.POST("/api/projects/{project}/tasks/{task}/cases/{number}/accept", { params, body }),
      );
      if (!run) return navigate({ to: "/p/$project/cases/$case", params: { project, case: id } });
      const order = { selection: { cases: [id] }, environment: task.environment, settings: task.settings };
      await openExecution(await dataOf(api.POST("/api/projects/{project}/executions", { ...inProject, body: order })));
    },
  });
  const submit = (form: HTMLFormElement | null, run: boolean) => {
    const data = form?.reportValidity() && new FormData(form);
    if (data) accept.mutate({ title: String(data.get("title")), folder: String(data.get("folder")), run });
  };
  const buggy = !!task.findings?.length;
  return (
    <section className={classes.card} data-tone={buggy ? "blocked" : "passed"} aria-label="Review">
      <div>
        <Title order={2}>{buggy ? "The app did not do what you described" : "The case is ready for review"}</Title>
        <Text mt={4}>
          {buggy
            ? "The case expects what you described, so it fails at its last step until the app is mended."
            : "It has passed from a fresh browser."}{" "}
          Nothing is saved until {canEdit ? "you accept" : "a tester accepts"} it.
        </Text>
      </div>
      {canEdit && (
        <Form onSubmit={(_, form) => submit(form, true)}>
          <div className={classes.fields}>
            <TextInput {...needed} name="title" label="Title" maxLength={1000} defaultValue={proposed.case.title} />
            <FolderInput name="folder" defaultValue={proposed.case.folder} />
          </div>
          <Group gap={8}>
            <Button variant="default" mr="auto" loading={discard.isPending} onClick={() => discard.mutate(inTask)}>
              Discard
            </Button>
            <Button
              variant="default"
              loading={accept.isPending && !accept.variables.run}
              onClick={({ currentTarget }) => submit(currentTarget.form, false)}
            >
              Accept and edit
            </Button>
            <Button type="submit" leftSection={<Play size={15} />} loading={accept.isPending && accept.variables.run}>
              Accept and run
            </Button>
          </Group>
        </Form>
      )}
    </section>
  );
}
