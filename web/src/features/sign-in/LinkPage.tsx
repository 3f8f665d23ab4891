import { Button, TextInput } from "@mantine/core";
import { useLocation, useSearch } from "@tanstack/react-router";
import { useEffect } from "react";
import { $api, hasStatus, type Schemas } from "@/api/client";
import { fieldError, messageOf } from "@/ui/errors";
import { Form, needed } from "@/ui/Form";
import { FormError, Loaded, LoadingState } from "@/ui/states";
import { enter } from "./enter";
import { NewPassword } from "./NewPassword";
import { Sheet } from "./Sheet";

const wording = {
  "set-up": {
    title: "Set up Testhand",
    text: "Make the first account. It administers this server, and invites everybody else.",
    action: "Create account",
  },
  invitation: { title: "Welcome to Testhand", text: "Choose a password, and you are in.", action: "Join" },
  reset: {
    title: "Choose a new password",
    text: "You will be signed out everywhere else.",
    action: "Save and sign in",
  },
};

/** Where a one-time link leads. Its token is the address's fragment. */
export function LinkPage() {
  const token = useLocation().hash;
  const { next } = useSearch({ from: "/link" });
  // Read again once it is used, it would say that it is dead.
  const link = $api.useQuery("post", "/api/link/read", { body: { token } }, { staleTime: "static" });
  if (hasStatus(link.error, 410) || hasStatus(link.error, 422)) return <DeadLink error={link.error} next={next} />;
  return <Loaded query={link}>{(link) => <LiveLink key={token} link={link} token={token} next={next} />}</Loaded>;
}

function DeadLink({ error, next }: { error: unknown; next?: string }) {
  // Somebody who opens the demo's link a second time is signed in already.
  const me = $api.useQuery("get", "/api/me", {}, { enabled: next !== undefined });
  useEffect(() => void (me.data && next && enter(next)), [me.data, next]);
  if (next && !me.error) return <LoadingState />;
  return (
    <Sheet title="This link no longer works" text={next ? "Start the server again for a new one." : messageOf(error)}>
      <Button onClick={() => enter(next)}>Go to Testhand</Button>
    </Sheet>
  );
}

function LiveLink({ link, token, next }: { link: Schemas["AuthLink"]; token: string; next?: string }) {
  const { mutate, error, isPending, isSuccess } = $api.useMutation("post", "/api/link/use", {
    meta: { inline: true, quiet: true },
    onSuccess: () => enter(next),
  });
  const { purpose } = link;
  useEffect(() => {
    if (purpose === "sign-in") mutate({ body: { token } });
  }, [purpose, token, mutate]);
  if (purpose === "sign-in") return error ? <DeadLink error={error} next={next} /> : <LoadingState />;
  const { title, text, action } = wording[purpose];
  return (
    <Sheet title={title} text={text}>
      <Form
        onSubmit={(field) =>
          mutate({ body: { token, email: field("email"), name: field("name"), password: field("password") } })
        }
      >
        {purpose !== "reset" && (
          <TextInput
            {...needed}
            name="name"
            label="Your name"
            defaultValue={link.name === link.email ? "" : link.name}
            autoComplete="name"
            maxLength={100}
            error={fieldError(error, "name")}
            autoFocus
          />
        )}
        <TextInput
          {...needed}
          name="email"
          label="Email"
          inputMode="email"
          autoComplete="username"
          defaultValue={link.email}
          readOnly={purpose !== "set-up"}
          variant={purpose === "set-up" ? "default" : "filled"}
          error={fieldError(error, "email")}
        />
        <NewPassword label="Password" error={error} />
        <FormError error={error} shown={["name", "email", "password"]} />
        <Button type="submit" loading={isPending || isSuccess}>
          {action}
        </Button>
      </Form>
    </Sheet>
  );
}
