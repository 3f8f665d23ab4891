import { NativeSelect, TextInput } from "@mantine/core";
import { Terminal } from "lucide-react";
import { $api } from "@/api/client";
import { useMeQuery, useProject } from "@/api/me";
import { FormDialog } from "@/ui/Dialog";
import { needed } from "@/ui/Form";
import { count } from "@/ui/format";
import { EmptyState, Loaded } from "@/ui/states";
import { useOpened } from "./opened";
import { AddButton, List, Section, ShownOnce } from "./parts";
import { TokenItem } from "./TokenItem";

const day = 24 * 3600_000;

export function ApiTokens() {
  const { opened, open, close } = useOpened();
  const projects = useMeQuery().data?.projects;
  const revoke = $api.useMutation("delete", "/api/tokens/{token}");
  const scopeOf = (project: string | undefined) =>
    project
      ? `Only ${projects?.find(({ id }) => id === project)?.name ?? "a project that you left"}`
      : "All that you can do";
  return (
    <Section
      title="API tokens"
      text="A token lets a build pipeline or a script act as you, with your rights. Only you see this list."
      action={<AddButton onClick={() => open("new")}>New token</AddButton>}
    >
      <Loaded query={$api.useQuery("get", "/api/tokens")}>
        {(tokens) =>
          tokens.length === 0 ? (
            <EmptyState icon={Terminal} title="No tokens yet" text="You need none to work in this app." />
          ) : (
            <List label="API tokens">
              {tokens.map((token) => (
                <TokenItem
                  key={token.id}
                  token={token}
                  scope={scopeOf(token.project)}
                  onRevoke={() => revoke.mutate({ params: { path: { token: token.id } } })}
                />
              ))}
            </List>
          )
        }
      </Loaded>
      {opened === "new" && <NewToken onClose={close} />}
    </Section>
  );
}

function NewToken({ onClose }: { onClose: () => void }) {
  const { project, name } = useProject();
  const create = $api.useMutation("post", "/api/tokens", { meta: { inline: true } });
  if (create.data) {
    const text = "Keep it as a secret of your pipeline, named TESTHAND_TOKEN.";
    return (
      <ShownOnce title="Your new token" text={text} what="the token" secret={create.data.secret} onClose={onClose} />
    );
  }
  const expiry = (days: string) => (days ? Date.now() + Number(days) * day : undefined);
  return (
    <FormDialog
      title="New token"
      action="Create"
      saving={create}
      onSubmit={(field) =>
        create.mutate({ body: { name: field("name"), project: field("project"), expires_at: expiry(field("days")) } })
      }
      onClose={onClose}
    >
      <TextInput {...needed} name="name" label="Name" placeholder="Nightly build" maxLength={100} data-autofocus />
      <NativeSelect
        name="project"
        label="Reaches"
        data={[
          { value: project, label: `Only ${name}` },
          { value: "", label: "All that you can do" },
        ]}
      />
      <NativeSelect
        name="days"
        label="Expires"
        defaultValue="90"
        data={[
          ...[7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${count(days, "day")}` })),
          { value: "", label: "Never" },
        ]}
      />
    </FormDialog>
  );
}
