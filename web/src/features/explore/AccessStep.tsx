import { NativeSelect, Radio, Stack } from "@mantine/core";
import { $api } from "@/api/client";
import { useCredentialsQuery } from "@/api/project";
import { usableCredentials } from "@/features/start/credentials";
import { Notice } from "@/ui/states";
import type { Draft, StepProps } from "./assignment";

export function AccessStep({ draft, change, inherited, problem }: StepProps) {
  const mailbox = $api.useQuery("get", "/api/mailbox").data;
  const credentials = useCredentialsQuery(inherited.credential_folder);
  const names = usableCredentials(credentials.data, draft.settings.pool ?? inherited.pool);
  const choose = (access: string) =>
    change({ access: access as Draft["access"], credential: draft.credential || (inherited.credential ?? "") });
  return (
    <>
      <Radio.Group aria-label="How the explorer gets in" value={draft.access} onChange={choose}>
        <Stack gap="md">
          <Radio value="none" label="Without an account" description="It sees what any visitor sees." />
          <Radio
            value="credential"
            label="With a stored credential"
            description="It signs in by the app’s own form, and never through another provider."
          />
          <Radio
            value="sign_up"
            label="With a new account"
            description="It uses the app’s own sign-up, which turns on Create. It never solves a CAPTCHA."
          />
        </Stack>
      </Radio.Group>
      {draft.access === "credential" && (
        <NativeSelect
          label="Credential"
          description={credentials.isFetched && names.length === 0 && "This pool has none. Add one in the settings."}
          data={[{ value: "", label: "Choose…" }, ...new Set([...names, draft.credential].filter(Boolean))]}
          value={draft.credential}
          error={problem("credential")}
          onChange={({ target }) => change({ credential: target.value })}
        />
      )}
      {draft.access === "sign_up" && mailbox && (
        <Notice tone={mailbox.on ? "neutral" : "blocked"}>
          {mailbox.on
            ? "Each account gets a fresh address at the test mailbox. To confirm it, the app must send its mail there."
            : "The test mailbox is off, so a sign-up that needs an email address cannot be finished. Whoever runs the server can switch it on."}
        </Notice>
      )}
    </>
  );
}
