import { Code, NativeSelect, PasswordInput, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery, useProjectQuery } from "@/api/project";
import { useConfirm } from "@/ui/confirm";
import { Dialog, FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { type Fields, needed } from "@/ui/Form";
import { ErrorState, Notice } from "@/ui/states";
import { toast } from "@/ui/toast";
import { addressOf, type Settings, urlOf } from "./layers";
import { Command } from "./parts";
import { type Credential, canSeal, seal } from "./seal";
import classes from "./settings.module.css";

const parts = ["username", "password", "totp"] as const;

interface Props {
  list: Schemas["CredentialList"];
  /** The one to replace. */
  stored: Schemas["CredentialName"] | undefined;
  name: string | undefined;
  onClose: () => void;
}

function originsOf(layers: (Settings | undefined)[]): string {
  return [...new Set(layers.flatMap((layer) => urlOf(addressOf(layer))?.origin ?? []))].join(", ");
}

export function CredentialDialog(props: Props) {
  const queries = [$api.useQuery("get", "/api/pools"), useEnvironmentsQuery(), useProjectQuery()] as const;
  const [{ data: pools }, { data: environments }, { data: project }] = queries;
  const explain = (why: ReactNode) => (
    <Dialog title="New credential" onClose={props.onClose} width={520}>
      {why}
    </Dialog>
  );
  if (!pools || !environments || !project) {
    const failed = queries.find(({ error }) => error);
    return failed && explain(<ErrorState error={failed.error} retry={failed.refetch} />);
  }
  const origins = props.stored?.origins ?? originsOf([project, ...environments].map(({ settings }) => settings));
  if (!props.list.vault && !canSeal()) return explain(<CannotSeal />);
  if (!props.list.vault && pools.length === 0) {
    return explain(
      <Notice>A credential is sealed to the robots' key, and no robot has joined yet. Add one under Robots.</Notice>,
    );
  }
  const pool = props.stored?.pool ?? project.settings?.pool ?? "default";
  return <Editor {...props} pools={pools} usualPool={pool} origins={origins} />;
}

function CannotSeal() {
  return (
    <>
      <Notice tone="blocked">
        This page came over plain http, where browsers do not offer the encryption that seals a credential.
      </Notice>
      <Text>
        Ask an administrator to serve Testhand over https, or open it as localhost on the server's own machine. Or set
        the credential from a terminal, with an API token in <Code>TESTHAND_TOKEN</Code>:
      </Text>
      <Command>{`testhand credential set NAME --server ${location.origin} --origins URL`}</Command>
    </>
  );
}

interface EditorProps extends Props {
  pools: Schemas["Pool"][];
  usualPool: string;
  origins: string;
}

function Editor({ list, stored, name: wanted, pools, usualPool, origins, onClose }: EditorProps) {
  const { project } = useProject();
  const confirm = useConfirm();
  const [name, setName] = useState(stored?.name ?? wanted ?? "");
  const [poolName, setPoolName] = useState(usualPool);
  const pool = list.vault ? undefined : (pools.find(({ name }) => name === poolName) ?? pools[0]);
  const save = useMutation({
    // The cache must not keep the values.
    gcTime: 0,
    meta: { inline: true },
    async mutationFn(values: Credential) {
      const fields = parts.filter((part) => values[part]);
      if (fields.length === 0) throw new Error("Give a user name, a password or a key for one-time codes.");
      const sealed = pool && {
        pool: pool.name,
        public_key: pool.public_key,
        envelope: await seal(pool.public_key, list.folder, name.trim(), values),
        fields,
        origins: values.origins,
      };
      await api.PUT("/api/projects/{project}/credentials/{name}", {
        params: { path: { project, name: name.trim() }, query: { folder: list.folder } },
        body: sealed ? { sealed } : { values },
      });
    },
    onSuccess() {
      toast(`Saved. Steps name it as <<credential:${name.trim()}>>.`);
      onClose();
    },
  });
  async function submit(field: Fields) {
    const taken = list.credentials.some((c) => c.name === name.trim() && c.source !== "robot" && c.pool === pool?.name);
    const text = "There is a credential of that name. Its values cannot be brought back.";
    if (!stored && taken && !(await confirm({ title: `Replace ${name}?`, text, action: "Replace", danger: true })))
      return;
    save.mutate({
      username: field("username"),
      password: field("password"),
      totp: field("totp").trim(),
      origins: field("origins")
        .split(/[\s,]+/)
        .filter(Boolean)
        .join(","),
    });
  }
  return (
    <FormDialog
      title={stored ? `Replace ${stored.name}` : "New credential"}
      action="Save"
      width={520}
      saving={save}
      shown={["name", "sealed.origins", "values.origins"]}
      onSubmit={submit}
      onClose={onClose}
    >
      {!stored && (
        <TextInput
          {...needed}
          label="Name"
          description={`Steps name it as <<credential:${name.trim() || "name"}>>.`}
          value={name}
          onChange={({ target }) => setName(target.value)}
          pattern="\s*[\p{L}\p{N}_]([\p{L}\p{N} _.@\-]*[\p{L}\p{N}_])?\s*"
          title="Letters and digits, with spaces, dots, dashes or @ between them"
          maxLength={100}
          autoComplete="off"
          error={fieldError(save.error, "name")}
          data-autofocus={!wanted || undefined}
        />
      )}
      <div className={classes.fields}>
        <TextInput name="username" label="User name" autoComplete="off" data-autofocus />
        <PasswordInput name="password" label="Password" autoComplete="new-password" />
      </div>
      <PasswordInput
        name="totp"
        label="Key for one-time codes"
        description="Only for two-step sign-in: the key that an authenticator app is given."
        autoComplete="new-password"
      />
      <TextInput
        {...needed}
        name="origins"
        label="Where it may be typed"
        description="Addresses, with commas between. Add your sign-in page's if it is elsewhere."
        placeholder="https://app.example.com"
        defaultValue={origins}
        error={fieldError(save.error, "sealed.origins") ?? fieldError(save.error, "values.origins")}
      />
      {pool && !stored && pools.length > 1 && (
        <NativeSelect
          label="For the robots of the pool"
          data={pools.map(({ name }) => name)}
          value={pool.name}
          onChange={({ target }) => setPoolName(target.value)}
        />
      )}
      <Text c="dimmed">
        {pool
          ? "It is sealed in this browser, and only the robots can open it."
          : "It is kept in Vault, for the robots."}{" "}
        Nobody can read it here afterwards{stored && ", so enter every value again"}.
      </Text>
    </FormDialog>
  );
}
