import { Button, Checkbox, Divider, Group, Text, TextInput } from "@mantine/core";
import { $api, type Schemas } from "@/api/client";
import { useMeQuery } from "@/api/me";
import { everything } from "@/api/project";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { PageHeader } from "@/ui/Page";
import { Loaded, Notice } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { Tag } from "@/ui/Verdict";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import { Invitation, isPerson } from "./Members";
import { useOpened } from "./opened";
import { AddButton, ShownOnce } from "./parts";

type User = Schemas["User"];

const administrator = {
  name: "administrator",
  label: "Administrator",
  description: "Manages users, robots and models, and is an admin of every project.",
};

const columns: Column<User>[] = [
  { key: "name", header: "Name", width: "minmax(140px, 1fr)", cell: (user) => user.name },
  { key: "email", header: "Email", width: "minmax(160px, 1fr)", cell: (user) => (isPerson(user) ? user.email : "–") },
  {
    key: "standing",
    header: "Standing",
    width: "230px",
    cell: (user) => (
      <Group gap={6} wrap="nowrap">
        {user.administrator && <Tag tone="accent">Administrator</Tag>}
        {user.disabled ? (
          <Tag>Disabled</Tag>
        ) : user.sso ? (
          <Tag>Single sign-on</Tag>
        ) : !isPerson(user) ? (
          <Tag>The server's own</Tag>
        ) : (
          !user.has_password && <Tag tone="blocked">Invited</Tag>
        )}
      </Group>
    ),
  },
  { key: "at", header: "Added", width: "120px", align: "right", cell: (user) => <RelativeTime at={user.created_at} /> },
];

export function Users() {
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/users", everything);
  const shown = query.data?.items.find(({ id }) => id === opened);
  return (
    <>
      <PageHeader title="Users">
        <AddButton onClick={() => open("new")}>Invite a user</AddButton>
      </PageHeader>
      <Loaded query={query}>
        {({ items }) => <VirtualTable label="Users" columns={columns} rows={items} onOpen={({ id }) => open(id)} />}
      </Loaded>
      {opened === "new" && <Invite onClose={close} />}
      {shown && <Standing key={shown.id} user={shown} onClose={close} />}
    </>
  );
}

function Invite({ onClose }: { onClose: () => void }) {
  const standsIn = useMeQuery().data?.email === "local";
  const invite = $api.useMutation("post", "/api/users", { meta: { inline: true } });
  if (invite.data) return <Invitation email={invite.data.user.email} link={invite.data.link} onClose={onClose} />;
  return (
    <FormDialog
      title="Invite a user"
      action="Invite"
      saving={invite}
      shown={["email"]}
      onSubmit={(field) => invite.mutate({ body: { email: field("email"), administrator: !!field("administrator") } })}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="email"
        label="Email"
        description="They see a project once they are added under its Members."
        inputMode="email"
        error={fieldError(invite.error, "email")}
        data-autofocus
      />
      <Checkbox {...administrator} />
      {standsIn && (
        <Notice>
          Invite yourself first, as an administrator. “Local administrator” is signed out for good, with its API tokens,
          once an administrator has chosen a password.
        </Notice>
      )}
    </FormDialog>
  );
}

function Standing({ user, onClose }: { user: User; onClose: () => void }) {
  const params = { path: { user: user.id } };
  const save = $api.useMutation("put", "/api/users/{user}", { meta: { inline: true }, onSuccess: onClose });
  const makeLink = $api.useMutation("post", "/api/users/{user}/link");
  const link = makeLink.data?.link;
  if (link && !user.has_password) return <Invitation email={user.email} link={link} onClose={onClose} />;
  if (link) {
    const text = `Send this link to ${user.email}. It lets them choose a new password, once, within a day.`;
    return <ShownOnce title="Pass on the link" text={text} what="the link" secret={link} onClose={onClose} />;
  }
  return (
    <FormDialog
      title={user.name}
      action="Save"
      saving={save}
      onSubmit={(field) =>
        save.mutate({ params, body: { administrator: !!field("administrator"), disabled: !!field("disabled") } })
      }
      onClose={onClose}
    >
      <Checkbox {...administrator} defaultChecked={user.administrator} />
      {user.administrator_by_group && (
        <Text c="dimmed">A group makes them an administrator, anew at each sign-in.</Text>
      )}
      <Checkbox
        name="disabled"
        label="Disabled"
        description="Is signed out at once, and their tokens stop working."
        defaultChecked={user.disabled}
      />
      {isPerson(user) && !user.disabled && (user.has_password || !user.sso) && (
        <>
          <Divider />
          <Group justify="space-between">
            <Text c="dimmed">{user.has_password ? "Forgot their password?" : "Lost their invitation?"}</Text>
            <Button
              variant="default"
              size="xs"
              loading={makeLink.isPending}
              onClick={() => makeLink.mutate({ params })}
            >
              Make a new link
            </Button>
          </Group>
        </>
      )}
    </FormDialog>
  );
}
