import { Autocomplete, SegmentedControl, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { $api } from "@/api/client";
import { usePoolNames } from "@/api/project";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { Notice } from "@/ui/states";
import { Flag, ShownOnce } from "./parts";

const shells = {
  "Linux or macOS": (token: string) => `TESTHAND_ROBOT_TOKEN=${token}`,
  Windows: (token: string) => `$env:TESTHAND_ROBOT_TOKEN="${token}";`,
};

/** Makes a robot token, and shows the command that uses it. */
export function JoinDialog({ onClose }: { onClose: () => void }) {
  const pools = usePoolNames() ?? [];
  const vault = $api.useQuery("get", "/api/site").data?.vault;
  const [shell, setShell] = useState<keyof typeof shells>("Linux or macOS");
  const create = $api.useMutation("post", "/api/robot-tokens", { meta: { inline: true } });
  if (create.data) {
    const { secret, pool = "" } = create.data;
    return (
      <ShownOnce
        title="Start the robot"
        text="Run this command on a machine that has Testhand and Chrome, and that reaches your app."
        what="the command"
        secret={`${shells[shell](secret)} testhand robot --server ${location.origin} --pool=${pool}`}
        onClose={onClose}
      >
        {vault && (
          <Notice>
            This server keeps credentials in Vault. For the robot to read them, add <Flag>--vault</Flag> with Vault's
            address, and set TESTHAND_VAULT_TOKEN to a token with the robots' policy.
          </Notice>
        )}
        {pools.includes(pool) && (
          <Notice>
            To open sealed credentials, it needs the pool's key: copy pool-{pool}.key from the data folder of a robot in
            this pool.
          </Notice>
        )}
        {["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && (
          <Text c="dimmed">On another machine, put the server's own address in place of {location.host}.</Text>
        )}
        <SegmentedControl
          aria-label="System"
          size="xs"
          data={Object.keys(shells)}
          value={shell}
          onChange={(shell) => setShell(shell as keyof typeof shells)}
        />
      </ShownOnce>
    );
  }
  return (
    <FormDialog
      title="Add a robot"
      action="Make the command"
      saving={create}
      shown={["pool"]}
      onSubmit={(field) => create.mutate({ body: { name: field("name"), pool: field("pool").trim() } })}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="name"
        label="Name of its token"
        description="So that you know which one to revoke."
        placeholder="Office Windows machine"
        maxLength={100}
        data-autofocus
      />
      <Autocomplete
        {...needed}
        name="pool"
        label="Pool"
        description="Robots of one pool stand in for each other. A new name makes a new pool."
        data={pools}
        defaultValue="default"
        maxLength={64}
        error={fieldError(create.error, "pool") && "Use letters, digits, dots and dashes."}
      />
    </FormDialog>
  );
}
