import { Button, Text } from "@mantine/core";
import { Bot } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { everything } from "@/api/project";
import { useConfirm } from "@/ui/confirm";
import { count, formatBrowser } from "@/ui/format";
import { EmptyState, Loaded, Notice } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { Tag } from "@/ui/Verdict";
import { JoinDialog } from "./JoinDialog";
import { useOpened } from "./opened";
import { AddButton, Item, List, Part, Section } from "./parts";

type Pool = Schemas["Pool"];
type Robot = Schemas["Robot"];

const often = { refetchInterval: 3000 };

export function Robots() {
  const { isAdministrator } = useProject();
  const { opened, open, close } = useOpened();
  const pools = $api.useQuery("get", "/api/pools", {}, often);
  const robots = $api.useQuery("get", "/api/robots", everything, often);
  return (
    <Section
      title="Robots"
      text="A robot carries out runs, each in a browser of its own. A run waits for a free robot of its pool."
      action={isAdministrator && <AddButton onClick={() => open("new")}>Add a robot</AddButton>}
    >
      <Loaded query={pools}>
        {(pools) =>
          pools.length === 0 ? (
            <EmptyState
              icon={Bot}
              title="No robot has joined"
              text="Runs stay queued until an administrator adds one."
            />
          ) : (
            <Loaded query={robots}>
              {({ items }) =>
                pools.map((pool) => (
                  <PoolPart key={pool.name} pool={pool} robots={items.filter((robot) => robot.pool === pool.name)} />
                ))
              }
            </Loaded>
          )
        }
      </Loaded>
      {isAdministrator && opened === "new" && <JoinDialog onClose={close} />}
    </Section>
  );
}

function PoolPart({ pool, robots }: { pool: Pool; robots: Robot[] }) {
  const room =
    pool.robots > 0
      ? `${count(pool.robots, "robot")} online, for ${count(pool.slots, "run")} at once`
      : pool.obstacle
        ? "No robot takes runs"
        : "No robot online";
  return (
    <Part title={`Pool: ${pool.name}`} text={pool.queued > 0 ? `${room} · ${count(pool.queued, "run")} waiting` : room}>
      {pool.obstacle && (
        <Notice tone="blocked">
          A robot is held up, as {pool.obstacle}. It takes runs again by itself when Vault is back. To give it a new
          token, start it again.
        </Notice>
      )}
      {robots.some((robot) => robot.online && robot.public_key !== pool.public_key) && (
        <Notice tone="blocked">
          A robot with another key cannot open this pool's sealed credentials. Copy pool-{pool.name}.key into its data
          folder from a robot that has the pool's key, and start it again.
        </Notice>
      )}
      {robots.length > 0 && (
        <List label={`Robots of ${pool.name}`}>
          {robots.map((robot) => (
            <RobotItem key={robot.id} robot={robot} hasPoolKey={robot.public_key === pool.public_key} />
          ))}
        </List>
      )}
    </Part>
  );
}

function RobotItem({ robot, hasPoolKey }: { robot: Robot; hasPoolKey: boolean }) {
  const { isAdministrator } = useProject();
  const confirm = useConfirm();
  const rekey = $api.useMutation("put", "/api/pools/{pool}/key");
  async function adoptKey() {
    const text =
      "Do this only if the pool's key is lost. Every credential that is sealed for this pool must be entered again.";
    if (
      await confirm({ title: `Give the pool the key of ${robot.name}?`, text, action: "Change the key", danger: true })
    ) {
      rekey.mutate({ params: { path: { pool: robot.pool } }, body: { robot: robot.id } });
    }
  }
  const tags = (
    <>
      {!robot.online ? (
        <Tag>Offline</Tag>
      ) : robot.draining ? (
        <Tag tone="blocked">Stopping</Tag>
      ) : robot.obstacle ? (
        <Tag tone="blocked">Held up</Tag>
      ) : (
        <Tag tone="passed">Online</Tag>
      )}
      {!hasPoolKey && <Tag tone="blocked">Not the pool's key</Tag>}
    </>
  );
  return (
    <Item
      title={robot.name}
      tags={tags}
      text={[robot.platform, formatBrowser(robot.browser)].filter(Boolean).join(" · ")}
    >
      <Text c="dimmed">
        {robot.online ? (
          `${robot.busy} of ${count(robot.slots, "slot")} busy`
        ) : (
          <>
            Last seen <RelativeTime at={robot.seen_at} />
          </>
        )}
      </Text>
      {isAdministrator && !hasPoolKey && (
        <Button variant="default" size="xs" onClick={adoptKey}>
          Use its key…
        </Button>
      )}
    </Item>
  );
}
