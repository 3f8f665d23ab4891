import { TextInput } from "@mantine/core";
import { Webhook } from "lucide-react";
import { $api } from "@/api/client";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { EmptyState, Loaded } from "@/ui/states";
import { useOpened } from "./opened";
import { AddButton, Item, List, RemoveButton, Section } from "./parts";

export function WebhookHosts() {
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/webhook-hosts");
  const save = $api.useMutation("put", "/api/webhook-hosts");
  return (
    <Section
      title="Webhook hosts"
      text="A project's admins can send notifications to these hosts, and to no others. A notification names cases, and says why they failed."
      action={<AddButton onClick={() => open("new")}>Allow a host</AddButton>}
    >
      <Loaded query={query}>
        {({ hosts }) =>
          hosts.length === 0 ? (
            <EmptyState
              icon={Webhook}
              title="No host is allowed"
              text="No webhook is sent. For Slack, allow hooks.slack.com."
            />
          ) : (
            <List label="Allowed hosts">
              {hosts.map((host) => (
                <Item key={host} title={host} text={host.startsWith("http://") && "Not encrypted"}>
                  <RemoveButton
                    verb="Remove"
                    name={host}
                    text="Webhooks to it fail from now on, in every project."
                    onConfirm={() => save.mutate({ body: { hosts: hosts.filter((other) => other !== host) } })}
                  />
                </Item>
              ))}
            </List>
          )
        }
      </Loaded>
      {query.data && opened === "new" && <AddHost hosts={query.data.hosts} onClose={close} />}
    </Section>
  );
}

function AddHost({ hosts, onClose }: { hosts: string[]; onClose: () => void }) {
  const save = $api.useMutation("put", "/api/webhook-hosts", { meta: { inline: true }, onSuccess: onClose });
  return (
    <FormDialog
      title="Allow a host"
      action="Allow"
      saving={save}
      shown={["hosts"]}
      onSubmit={(field) => save.mutate({ body: { hosts: [...new Set([...hosts, field("host").trim()])] } })}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="host"
        label="Host"
        description="Or *.example.com. Only HTTPS is allowed, unless you write it like http://ci.internal:8080."
        placeholder="hooks.slack.com"
        error={fieldError(save.error, "hosts")}
        data-autofocus
      />
    </FormDialog>
  );
}
