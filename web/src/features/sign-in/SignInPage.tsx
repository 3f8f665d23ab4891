import { Button, PasswordInput, TextInput } from "@mantine/core";
import { useSearch } from "@tanstack/react-router";
import { $api } from "@/api/client";
import { Form, needed } from "@/ui/Form";
import { FormError, Notice } from "@/ui/states";
import { enter } from "./enter";
import { Sheet } from "./Sheet";
import { SingleSignOn } from "./SingleSignOn";

export function SignInPage() {
  const { next, problem } = useSearch({ from: "/sign-in" });
  const site = $api.useQuery("get", "/api/site").data;
  const signIn = $api.useMutation("post", "/api/session", {
    meta: { inline: true, quiet: true },
    onSuccess: () => enter(next),
  });
  return (
    <Sheet
      title="Sign in to Testhand"
      footer="Forgot your password? An administrator can give you a link for a new one."
    >
      {site?.set_up === false && (
        <Notice>This server has no administrator yet. Open the link that it printed when it started.</Notice>
      )}
      {site?.sso && <SingleSignOn name={site.sso} next={next} problem={problem} />}
      <Form onSubmit={(field) => signIn.mutate({ body: { email: field("email"), password: field("password") } })}>
        <TextInput {...needed} name="email" label="Email" inputMode="email" autoComplete="username" autoFocus />
        <PasswordInput {...needed} name="password" label="Password" autoComplete="current-password" />
        <FormError error={signIn.error} />
        <Button type="submit" variant={site?.sso ? "default" : "filled"} loading={signIn.isPending || signIn.isSuccess}>
          Sign in
        </Button>
      </Form>
    </Sheet>
  );
}
