import { Button, TextInput } from "@mantine/core";
import { Navigate } from "@tanstack/react-router";
import { $api, type Schemas } from "@/api/client";
import { useMeQuery } from "@/api/me";
import { fieldError } from "@/ui/errors";
import { Form, needed } from "@/ui/Form";
import { TextLink } from "@/ui/links";
import { FormError, Loaded } from "@/ui/states";
import { Sheet } from "./Sheet";
import { useSignOut } from "./signOut";

/** It is also where somebody lands who has no project. */
export function NewProjectPage() {
  return <Loaded query={useMeQuery(true)}>{(me) => (me.administrator ? <Create me={me} /> : <Wait me={me} />)}</Loaded>;
}

function Create({ me }: { me: Schemas["Me"] }) {
  const { mutate, data, error, isPending, isSuccess } = $api.useMutation("post", "/api/projects", {
    meta: { inline: true },
  });
  if (data && me.projects.some(({ id }) => id === data.id)) {
    return <Navigate to="/p/$project/cases" params={{ project: data.id }} />;
  }
  return (
    <Sheet
      title={me.projects.length ? "New project" : "Create your first project"}
      text="A project holds the cases of one app, their results, and the people who work on them."
      footer={me.projects.length > 0 && <TextLink to="/">Back to your project</TextLink>}
    >
      <Form onSubmit={(field) => mutate({ body: { name: field("name") } })}>
        <TextInput {...needed} name="name" label="Name" maxLength={100} error={fieldError(error, "name")} autoFocus />
        <FormError error={error} shown={["name"]} />
        <Button type="submit" loading={isPending || isSuccess}>
          Create project
        </Button>
      </Form>
    </Sheet>
  );
}

function Wait({ me }: { me: Schemas["Me"] }) {
  const signOut = useSignOut();
  if (me.projects.length > 0) return <Navigate to="/" replace />;
  return (
    <Sheet
      title="You are in no project yet"
      text={`Ask a project's admin to add ${me.email} as a member. This page goes on by itself when they have.`}
      footer={<TextLink to="/account">Your account</TextLink>}
    >
      <Button variant="default" onClick={signOut}>
        Sign out
      </Button>
    </Sheet>
  );
}
