import { ScrollText } from "lucide-react";
import { useState } from "react";
import { api, dataOf, type Schemas } from "@/api/client";
import { useMeQuery, useProject } from "@/api/me";
import { usePagedRows } from "@/api/paged";
import { Dialog } from "@/ui/Dialog";
import { formatMoment } from "@/ui/format";
import { TextLink } from "@/ui/links";
import { PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import { Facts } from "./parts";

type Entry = Schemas["AuditEntry"];

const sentences: Record<string, string> = {
  "user.sign-in": "Signed in",
  "user.wrong-password": "Gave a wrong password",
  "user.password": "Changed their password",
  "user.link": "Made a password link",
  "credential.set": "Set credential",
  "model-policy.set": "Set the allowed models",
  "user.sso-refused": "Was refused at single sign-on",
  "group-mapping.set": "Set the roles of groups",
  "webhook-hosts.set": "Set the webhook hosts",
  "pool.rekey": "Changed the key of a pool",
  "recipe.reject": "Discarded recipe",
  "execution.cancel": "Cancelled execution",
  "run.cancel": "Cancelled run",
  "run.override": "Overrode a verdict",
  "run.take": "Took control",
  "run.hand_back": "Handed back control",
  "run.step": "Let a run do one step",
  "run.yes": "Said that a check holds",
  "run.fail": "Said that a step fails",
  "run.give_up": "Gave up a step",
  "run.credential": "Entered a credential",
  "run.prove": "Pointed out evidence",
};

/** Words an action such as "member.add" as "Added member". */
function inWords(action: string): string {
  const [thing = "", verb = ""] = action.replaceAll(/[-_]/g, " ").split(".");
  const past = `${verb.replace(/e$/, "")}ed`;
  return sentences[action] ?? `${past.charAt(0).toUpperCase()}${past.slice(1)} ${thing.replace("api", "API")}`;
}

/** What is done to a run under way is logged with the run's ID. */
function Subject({ entry: { action, subject, project } }: { entry: Entry }) {
  if (!project || !action.startsWith("run.") || !/^\w{16,}$/.test(subject)) return subject;
  return (
    <TextLink to="/p/$project/runs/$run" params={{ project, run: subject }} tabIndex={-1}>
      A run
    </TextLink>
  );
}

const columns: Column<Entry>[] = [
  { key: "at", header: "When", width: "150px", cell: (entry) => formatMoment(entry.at) },
  { key: "who", header: "Who", width: "minmax(90px, 1fr)", cell: (entry) => entry.user_name || "Somebody" },
  { key: "action", header: "What", width: "minmax(130px, 1fr)", cell: (entry) => inWords(entry.action) },
  { key: "subject", header: "About", width: "minmax(100px, 2fr)", cell: (entry) => <Subject entry={entry} /> },
];

export function ProjectAudit() {
  const { project } = useProject();
  const log = usePagedRows(["get", "/api/projects/{project}/audit", project], (query, signal) =>
    dataOf(api.GET("/api/projects/{project}/audit", { params: { path: { project }, query }, signal })),
  );
  return <Log title="Audit log" log={log} />;
}

export function ServerAudit() {
  const log = usePagedRows(["get", "/api/audit"], (query, signal) =>
    dataOf(api.GET("/api/audit", { params: { query }, signal })),
  );
  return <Log title="Server audit log" log={log} />;
}

function Log({ title, log }: { title: string; log: ReturnType<typeof usePagedRows<Entry>> }) {
  const [opened, setOpened] = useState<Entry>();
  return (
    <>
      <PageHeader title={title} />
      <Loaded query={log.query}>
        {({ total }) =>
          total === 0 ? (
            <EmptyState
              icon={ScrollText}
              title="Nothing has happened yet"
              text="Who changed what will be listed here."
            />
          ) : (
            <VirtualTable label={title} columns={columns} rows={log.rows} onOpen={setOpened} />
          )
        }
      </Loaded>
      {opened && <Details entry={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function Details({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const project = useMeQuery().data?.projects.find(({ id }) => id === entry.project)?.name;
  return (
    <Dialog title={inWords(entry.action)} onClose={onClose} width={560}>
      <Facts
        facts={[
          ["When", formatMoment(entry.at)],
          ["Who", entry.user_name],
          ["From the address", entry.address],
          ["Project", entry.project && (project ?? "One that is deleted")],
          ["About", entry.subject],
          ["Details", entry.detail],
        ]}
      />
    </Dialog>
  );
}
