import { NativeSelect } from "@mantine/core";
import { KeyRound } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject, useProjectQuery } from "@/api/project";
import { EmptyState, Loaded, Notice } from "@/ui/states";
import { Tag } from "@/ui/Verdict";
import { CredentialDialog } from "./CredentialDialog";
import { settingsRoute, useOpened } from "./opened";
import { AddButton, Item, ItemButton, List, RemoveButton, Section } from "./parts";

type Credential = Schemas["CredentialName"];

const partNames = { username: "user name", password: "password", totp: "one-time codes" };

const idOf = ({ source, pool, name }: Credential) => [source, pool, name].join("/");

function describe({ source, fields = [], origins, stale }: Credential): string {
  if (stale) return "It was sealed to a key that its pool no longer has. Replace it.";
  if (source === "robot") return "Set on the robot's own machine, and changed only there.";
  const holds = fields.length > 0 && `Holds ${new Intl.ListFormat("en").format(fields.map((part) => partNames[part]))}`;
  return [holds, origins?.replaceAll(",", ", ")].filter(Boolean).join(" · ");
}

export function Credentials() {
  const { project, isAdmin } = useProject();
  const { folder, name } = settingsRoute.useSearch();
  const navigate = settingsRoute.useNavigate();
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/projects/{project}/credentials", {
    params: { path: { project }, query: { folder } },
  });
  const folders = $api.useQuery("get", "/api/projects/{project}/credential-folders", useInProject()).data ?? [];
  const usual = useProjectQuery().data?.settings?.credential_folder ?? "";
  const list = query.data;
  const stored = list?.credentials.find((credential) => idOf(credential) === opened);
  const mayWrite = isAdmin && list?.folder;
  return (
    <Section
      title="Credentials"
      text="The accounts that cases sign in with. A step names one, as in “Log in as <<credential:admin>>”, and only a robot ever sees its values."
      action={mayWrite && <AddButton onClick={() => open("new")}>New credential</AddButton>}
    >
      {folders.some((other) => other !== usual) && (
        <NativeSelect
          label="Folder"
          maw={320}
          data={[...new Set([usual, ...folders])].map((value) => ({
            value,
            label: value === usual ? "This project's" : value,
          }))}
          value={folder ?? usual}
          onChange={({ target }) => navigate({ search: { folder: target.value || undefined } })}
        />
      )}
      {list?.folder === "" && (
        <Notice>The project has no credential folder. An admin chooses one under General.</Notice>
      )}
      <Loaded query={query}>
        {({ credentials, folder }) =>
          credentials.length === 0 ? (
            <EmptyState
              icon={KeyRound}
              title="No credentials yet"
              text={isAdmin ? "Add the test account of your app." : "An admin of this project can add one."}
            />
          ) : (
            <List label="Credentials">
              {credentials.map((credential) => (
                <CredentialItem
                  key={idOf(credential)}
                  credential={credential}
                  folder={folder}
                  outranked={
                    credential.source !== "vault" &&
                    credentials.some(({ name, source }) => source === "vault" && name === credential.name)
                  }
                />
              ))}
            </List>
          )
        }
      </Loaded>
      {mayWrite && (stored || opened === "new") && (
        <CredentialDialog key={opened} list={list} stored={stored} name={name} onClose={close} />
      )}
    </Section>
  );
}

interface ItemProps {
  credential: Credential;
  folder: string;
  /** Vault has one of the same name, which a robot takes first. */
  outranked: boolean;
}

function CredentialItem({ credential, folder, outranked }: ItemProps) {
  const { project, isAdmin } = useProject();
  const { open } = useOpened();
  const remove = $api.useMutation("delete", "/api/projects/{project}/credentials/{name}");
  const { name, pool, source, stale } = credential;
  const tags = (
    <>
      <Tag>{{ vault: "In Vault", sealed: "Sealed", robot: "On a robot" }[source]}</Tag>
      {pool && pool !== "default" && <Tag>Pool {pool}</Tag>}
      {outranked && <Tag>Only for robots without Vault</Tag>}
      {stale && <Tag tone="blocked">Cannot be opened</Tag>}
    </>
  );
  return (
    <Item title={name} tags={tags} text={describe(credential)}>
      {isAdmin && source !== "robot" && (
        <>
          <ItemButton verb="Replace" name={name} onClick={() => open(idOf(credential))} />
          <RemoveButton
            name={name}
            text="Cases that name it will be blocked, in every project that uses this folder."
            onConfirm={() => remove.mutate({ params: { path: { project, name }, query: { folder, pool } } })}
          />
        </>
      )}
    </Item>
  );
}
