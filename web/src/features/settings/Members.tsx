import { NativeSelect, Radio, Stack, Text, TextInput } from "@mantine/core";
import { UsersRound } from "lucide-react";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject } from "@/api/project";
import { useConfirm } from "@/ui/confirm";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { EmptyState, Loaded } from "@/ui/states";
import { Tag } from "@/ui/Verdict";
import { useOpened } from "./opened";
import { AddButton, Item, List, RemoveButton, Section, ShownOnce } from "./parts";

type Member = Schemas["Member"];
type Role = Member["role"];

export const roles: { value: Role; label: string; description: string }[] = [
  { value: "viewer", label: "Viewer", description: "Reads cases and results, and watches runs." },
  { value: "tester", label: "Tester", description: "Also writes cases and runs them." },
  { value: "admin", label: "Admin", description: "Also sets credentials, members and the project itself." },
];

/** The server's own accounts have a word for an email. */
export const isPerson = ({ email }: { email: string }) => email.includes("@");

export function Members() {
  const { isAdmin } = useProject();
  const { opened, open, close } = useOpened();
  return (
    <Section
      title="Members"
      text="The people in this project. The server's administrators are admins of every project, listed here or not."
      action={isAdmin && <AddButton onClick={() => open("new")}>Add a member</AddButton>}
    >
      <Loaded query={$api.useQuery("get", "/api/projects/{project}/members", useInProject())}>
        {(members) =>
          members.length === 0 ? (
            <EmptyState
              icon={UsersRound}
              title="No members yet"
              text="Add your team. Each new person gets a link to join."
            />
          ) : (
            <List label="Members">
              {members.map((member) => (
                <MemberItem key={member.user_id} member={member} />
              ))}
            </List>
          )
        }
      </Loaded>
      {isAdmin && opened === "new" && <AddMember onClose={close} />}
    </Section>
  );
}

function MemberItem({ member }: { member: Member }) {
  const { project, isAdmin, isAdministrator, userId } = useProject();
  const confirm = useConfirm();
  const params = { path: { project, user: member.user_id } };
  const change = $api.useMutation("put", "/api/projects/{project}/members/{user}");
  const remove = $api.useMutation("delete", "/api/projects/{project}/members/{user}");
  const isMe = member.user_id === userId;
  async function setRole(role: Role) {
    const question = {
      title: "Give up being an admin?",
      text: "Only another admin can undo it.",
      action: "Change my role",
    };
    if (!isMe || isAdministrator || (await confirm(question))) change.mutate({ params, body: { role } });
  }
  const tags = (
    <>
      {isMe && <Tag tone="accent">You</Tag>}
      {member.disabled ? (
        <Tag>Disabled</Tag>
      ) : (
        isPerson(member) && !member.has_password && !member.sso && <Tag tone="blocked">Invited</Tag>
      )}
      {member.by_group && (
        <Tag title="It follows their groups at each sign-in, unless you change the role here.">By group</Tag>
      )}
    </>
  );
  return (
    <Item title={member.name} tags={tags} text={isPerson(member) && member.email !== member.name && member.email}>
      {isAdmin ? (
        <>
          <NativeSelect
            aria-label={`Role of ${member.name}`}
            size="xs"
            data={roles.map(({ value, label }) => ({ value, label }))}
            value={member.role}
            onChange={({ target }) => setRole(target.value as Role)}
          />
          <RemoveButton
            verb="Remove"
            name={member.name}
            text={
              member.by_group
                ? "They lose this project until they next sign in, when their group gives it back."
                : "They lose this project at once. What they wrote stays."
            }
            onConfirm={() => remove.mutate({ params })}
          />
        </>
      ) : (
        <Text c="dimmed">{roles.find(({ value }) => value === member.role)?.label}</Text>
      )}
    </Item>
  );
}

function AddMember({ onClose }: { onClose: () => void }) {
  const request = useInProject();
  const [role, setRole] = useState<Role>("tester");
  const add = $api.useMutation("post", "/api/projects/{project}/members", {
    meta: { inline: true },
    onSuccess: ({ link }) => link || onClose(),
  });
  if (add.data?.link) return <Invitation email={add.data.member.email} link={add.data.link} onClose={onClose} />;
  return (
    <FormDialog
      title="Add a member"
      action="Add"
      saving={add}
      shown={["email"]}
      onSubmit={(field) => add.mutate({ ...request, body: { email: field("email"), role } })}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="email"
        label="Email"
        inputMode="email"
        error={fieldError(add.error, "email")}
        data-autofocus
      />
      <Radio.Group label="Role" value={role} onChange={(role) => setRole(role as Role)}>
        <Stack gap={10} mt={6}>
          {roles.map((role) => (
            <Radio key={role.value} {...role} />
          ))}
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}

export function Invitation({ email, link, onClose }: { email: string; link: string; onClose: () => void }) {
  const text = `Send this link to ${email}. It lets them choose a password, once, within a week.`;
  return <ShownOnce title="Pass on the invitation" text={text} what="the link" secret={link} onClose={onClose} />;
}
