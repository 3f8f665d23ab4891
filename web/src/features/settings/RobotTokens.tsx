import { Bot } from "lucide-react";
import { $api } from "@/api/client";
import { EmptyState, Loaded } from "@/ui/states";
import { JoinDialog } from "./JoinDialog";
import { useOpened } from "./opened";
import { AddButton, List, Section } from "./parts";
import { TokenItem } from "./TokenItem";

export function RobotTokens() {
  const { opened, open, close } = useOpened();
  const revoke = $api.useMutation("delete", "/api/robot-tokens/{token}");
  return (
    <Section
      title="Robot tokens"
      text="A robot joins with a token, and is then given cases and their parameters. Revoke the token of a machine that you no longer trust."
      action={<AddButton onClick={() => open("new")}>Add a robot</AddButton>}
    >
      <Loaded query={$api.useQuery("get", "/api/robot-tokens")}>
        {(tokens) =>
          tokens.length === 0 ? (
            <EmptyState icon={Bot} title="No robot tokens yet" text="Adding a robot makes one." />
          ) : (
            <List label="Robot tokens">
              {tokens.map((token) => (
                <TokenItem
                  key={token.id}
                  token={token}
                  scope={token.pool ? `Only the pool ${token.pool}` : "Any pool"}
                  onRevoke={() => revoke.mutate({ params: { path: { token: token.id } } })}
                />
              ))}
            </List>
          )
        }
      </Loaded>
      {opened === "new" && <JoinDialog onClose={close} />}
    </Section>
  );
}
