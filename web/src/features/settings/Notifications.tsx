import { Button, Stack, Text } from "@mantine/core";
import { Bell } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useInProject } from "@/api/project";
import { Dialog } from "@/ui/Dialog";
import { count } from "@/ui/format";
import { EmptyState, Loaded } from "@/ui/states";
import { ComingTime, RelativeTime } from "@/ui/Time";
import { toast, toastError } from "@/ui/toast";
import { Tag } from "@/ui/Verdict";
import { DestinationDialog, kinds } from "./DestinationDialog";
import { settingsRoute, useOpened } from "./opened";
import { AddButton, Item, ItemButton, List, RemoveButton, Section } from "./parts";
import classes from "./settings.module.css";

type Delivery = Schemas["Delivery"];
type State = Schemas["DestinationState"];

const rereadMs = 5000;

export function Notifications() {
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/projects/{project}/destinations", useInProject(), {
    refetchInterval: rereadMs,
  });
  const shown = query.data?.find(({ destination }) => destination.id === opened);
  const showsDeliveries = settingsRoute.useSearch().name === "deliveries";
  return (
    <Section
      title="Notifications"
      text="Where to tell of finished executions, runs that need a person, and schedules that started nothing."
      action={<AddButton onClick={() => open("new")}>New destination</AddButton>}
    >
      <Loaded query={query}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState
              icon={Bell}
              title="Nobody is told yet"
              text="Hear by mail, in Slack or by a webhook what is newly failing and what is fixed."
            />
          ) : (
            <List label="Destinations">
              {all.map((state) => (
                <DestinationItem key={state.destination.id} {...state} />
              ))}
            </List>
          )
        }
      </Loaded>
      {shown && showsDeliveries && <Deliveries {...shown} onClose={close} />}
      {!showsDeliveries && (shown || opened === "new") && (
        <DestinationDialog key={opened} stored={shown?.destination} onClose={close} />
      )}
    </Section>
  );
}

function DestinationItem({ destination: { id, name, kind, recipients, origin }, deliveries }: State) {
  const { project } = useProject();
  const { open } = useOpened();
  const request = { params: { path: { project, id } } };
  const remove = $api.useMutation("delete", "/api/projects/{project}/destinations/{id}");
  const test = $api.useMutation("post", "/api/projects/{project}/destinations/{id}/test", {
    onSuccess(sent) {
      const problem = sent.find(({ problem }) => problem)?.problem;
      if (problem) toastError(new Error(problem));
      else toast("The test is sent.");
    },
  });
  // Mail has a delivery for each recipient.
  const latest = deliveries.filter(({ created_at }) => created_at === deliveries[0]?.created_at);
  const worst = latest.find(({ problem }) => problem) ?? latest[0];
  return (
    <Item
      title={name}
      tags={worst && <Standing {...worst} />}
      text={`${kinds[kind]} to ${recipients?.join(", ") ?? origin}`}
    >
      <Button
        variant="default"
        size="xs"
        aria-label={`Send a test to ${name}`}
        loading={test.isPending}
        onClick={() => test.mutate(request)}
      >
        Send a test
      </Button>
      <ItemButton verb="Deliveries" name={`to ${name}`} onClick={() => open(id, "deliveries")} />
      <ItemButton verb="Edit" name={name} onClick={() => open(id)} />
      <RemoveButton name={name} text="Nothing more is sent to it." onConfirm={() => remove.mutate(request)} />
    </Item>
  );
}

function Standing({ state, problem }: Delivery) {
  if (state === "sent") return <Tag tone="passed">Sent</Tag>;
  if (state === "failed") return <Tag tone="failed">Not sent</Tag>;
  return problem ? <Tag tone="blocked">Trying again</Tag> : <Tag>Sending</Tag>;
}

function Deliveries({ destination, deliveries, onClose }: State & { onClose: () => void }) {
  return (
    <Dialog title={`Last deliveries to ${destination.name}`} width={620} onClose={onClose}>
      {deliveries.length === 0 ? (
        <Text c="dimmed">Nothing has been sent in the last 30 days.</Text>
      ) : (
        <List label="Deliveries">
          {deliveries.map((delivery) => (
            <li key={delivery.id} className={classes.item}>
              <Stack gap={0} className={classes.words}>
                <Text fw={500}>{delivery.title}</Text>
                <Text c="dimmed">
                  <RelativeTime at={delivery.created_at} />
                  {delivery.recipient && ` · ${delivery.recipient}`}
                  {delivery.attempts > 1 && ` · ${count(delivery.attempts, "attempt")}`}
                  {delivery.state === "waiting" && delivery.problem && (
                    <>
                      {" · next "}
                      <ComingTime at={delivery.due_at} />
                    </>
                  )}
                </Text>
                <Text>{delivery.problem}</Text>
              </Stack>
              <Standing {...delivery} />
            </li>
          ))}
        </List>
      )}
    </Dialog>
  );
}
