import { Button, Divider, PasswordInput, Text, TextInput } from "@mantine/core";
import { $api, type Schemas } from "@/api/client";
import { useMeQuery } from "@/api/me";
import { fieldError } from "@/ui/errors";
import { Form, needed } from "@/ui/Form";
import { TextLink } from "@/ui/links";
import { FormError, Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { NewPassword } from "./NewPassword";
import { Sheet } from "./Sheet";

export function AccountPage() {
  return (
    <Loaded query={useMeQuery()}>
      {(me) => (
        <Sheet
          title="Your account"
          text={me.email.includes("@") && me.email}
          footer={<TextLink to="/">Back to your project</TextLink>}
        >
          <NameForm me={me} />
          <Divider />
          {me.has_password ? (
            <PasswordForm />
          ) : me.sso ? (
            <Text c="dimmed">You sign in by single sign-on, so you have no password here.</Text>
          ) : (
            <Text c="dimmed">
              This account is the server's own, and has no password. For one of your own, invite yourself as an
              administrator under Settings, Users.
            </Text>
          )}
        </Sheet>
      )}
    </Loaded>
  );
}

function NameForm({ me }: { me: Schemas["Me"] }) {
  const rename = $api.useMutation("put", "/api/me", { onSuccess: () => toast("Your name is saved.") });
  return (
    <Form onSubmit={(field) => rename.mutate({ body: { name: field("name") } })}>
      <TextInput {...needed} name="name" label="Your name" defaultValue={me.name} autoComplete="name" maxLength={100} />
      <Button type="submit" variant="default" loading={rename.isPending}>
        Save name
      </Button>
    </Form>
  );
}

function PasswordForm() {
  const { mutate, error, isPending } = $api.useMutation("put", "/api/me/password", {
    meta: { inline: true, quiet: true },
    onSuccess: () => toast("Your password is changed, and you are signed out everywhere else."),
  });
  return (
    <Form
      onSubmit={(field, form) =>
        mutate({ body: { current: field("current"), password: field("password") } }, { onSuccess: () => form.reset() })
      }
    >
      <PasswordInput
        {...needed}
        name="current"
        label="Present password"
        autoComplete="current-password"
        error={fieldError(error, "current")}
      />
      <NewPassword label="New password" error={error} />
      <FormError error={error} shown={["current", "password"]} />
      <Button type="submit" variant="default" loading={isPending}>
        Change password
      </Button>
    </Form>
  );
}
