import { Button, Textarea } from "@mantine/core";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject } from "@/api/project";
import { Fold } from "@/features/start/Fold";
import { Form } from "@/ui/Form";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";

export function AppSummary() {
  return (
    <Fold title="What the agent knows of the app" note={false}>
      <SummaryForm />
    </Fold>
  );
}

function SummaryForm() {
  const { canEdit } = useProject();
  const inProject = useInProject();
  const save = $api.useMutation("put", "/api/projects/{project}/app-summary", {
    onSuccess: () => toast("The summary is saved."),
  });
  return (
    <Loaded query={$api.useQuery("get", "/api/projects/{project}/app-summary", inProject)}>
      {({ text }) => (
        <Form onSubmit={(field) => save.mutate({ ...inProject, body: { text: field("text") } })}>
          <Textarea
            key={text}
            name="text"
            aria-label="Summary of the app"
            description="Every task of the project reads this and adds to it. Each is also told which pages recent runs saw."
            placeholder="Nothing yet."
            autosize
            minRows={3}
            maxLength={4000}
            readOnly={!canEdit}
            defaultValue={text}
          />
          {canEdit && (
            <Button type="submit" variant="default" size="xs" ml="auto" loading={save.isPending}>
              Save the summary
            </Button>
          )}
        </Form>
      )}
    </Loaded>
  );
}
