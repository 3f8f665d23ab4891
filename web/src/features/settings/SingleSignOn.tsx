import { NativeSelect, TextInput } from "@mantine/core";
import { UsersRound } from "lucide-react";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useMeQuery, useProject } from "@/api/me";
import { FormDialog } from "@/ui/Dialog";
import { needed } from "@/ui/Form";
import { EmptyState, Loaded, Notice } from "@/ui/states";
import { roles } from "./Members";
import { useOpened } from "./opened";
import { AddButton, Item, List, RemoveButton, Section } from "./parts";

type GroupRole = Schemas["GroupRole"];

export function SingleSignOn() {
  const { opened, open, close } = useOpened();
  const site = $api.useQuery("get", "/api/site").data;
  const query = $api.useQuery("get", "/api/group-mapping");
  const save = $api.useMutation("put", "/api/group-mapping");
  const projects = useMeQuery().data?.projects;
  const inWords = ({ role, project }: GroupRole) =>
    project
      ? `${roles.find(({ value }) => value === role)?.label} in ${projects?.find(({ id }) => id === project)?.name}`
      : "Administrator of this server";
  return (
    <Section
      title="Single sign-on"
      text="People get the roles of their groups at your provider, anew at each sign-in. Roles that were given by hand stay as they are."
      action={<AddButton onClick={() => open("new")}>Give a group a role</AddButton>}
    >
      {site && !site.sso && (
        <Notice tone="neutral">Single sign-on is off. Start the server with --oidc-issuer and --oidc-client-id.</Notice>
      )}
      <Loaded query={query}>
        {({ groups }) =>
          groups.length === 0 ? (
            <EmptyState
              icon={UsersRound}
              title="No group has a role"
              text="Only people who have been invited can use single sign-on."
            />
          ) : (
            <List label="Roles of groups">
              {groups.map((given) => (
                <Item key={`${given.group} ${given.project}`} title={given.group} text={inWords(given)}>
                  <RemoveButton
                    verb="Remove"
                    name={`${given.group} as ${inWords(given)}`}
                    text="Each of its members loses the role when they next sign in."
                    onConfirm={() => save.mutate({ body: { groups: groups.filter((other) => other !== given) } })}
                  />
                </Item>
              ))}
            </List>
          )
        }
      </Loaded>
      {query.data && opened === "new" && <AddRole groups={query.data.groups} onClose={close} />}
    </Section>
  );
}

function AddRole({ groups, onClose }: { groups: GroupRole[]; onClose: () => void }) {
  const { project } = useProject();
  const projects = useMeQuery().data?.projects ?? [];
  const [role, setRole] = useState<GroupRole["role"]>("tester");
  const save = $api.useMutation("put", "/api/group-mapping", { meta: { inline: true }, onSuccess: onClose });
  return (
    <FormDialog
      title="Give a group a role"
      action="Save"
      saving={save}
      onSubmit={(field) =>
        save.mutate({ body: { groups: [...groups, { group: field("group"), project: field("project"), role }] } })
      }
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="group"
        label="Group"
        description="Exactly as your provider spells it. The server's audit log shows the groups of each sign-in."
        maxLength={300}
        data-autofocus
      />
      <NativeSelect
        label="Role"
        data={[...roles, { value: "administrator", label: "Administrator of this server" }].map(({ value, label }) => ({
          value,
          label,
        }))}
        value={role}
        onChange={({ target }) => setRole(target.value as GroupRole["role"])}
      />
      {role !== "administrator" && (
        <NativeSelect
          name="project"
          label="Project"
          data={projects.map(({ id, name }) => ({ value: id, label: name }))}
          defaultValue={project}
        />
      )}
    </FormDialog>
  );
}
