import { Link } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { type ComponentType, Fragment } from "react";
import { useProject } from "@/api/me";
import { NotFound } from "@/app/fallbacks";
import shell from "@/app/shell.module.css";
import { PageHeader } from "@/ui/Page";
import { EmptyState } from "@/ui/states";
import { ApiTokens } from "./ApiTokens";
import { ProjectAudit, ServerAudit } from "./Audit";
import { Budget } from "./Budget";
import { Credentials } from "./Credentials";
import { Environments } from "./Environments";
import { Folders } from "./Folders";
import { General } from "./General";
import { Guidance } from "./Guidance";
import { Members } from "./Members";
import { Models } from "./Models";
import { Notifications } from "./Notifications";
import { settingsRoute } from "./opened";
import { Recipes } from "./Recipes";
import { Robots } from "./Robots";
import { RobotTokens } from "./RobotTokens";
import { SingleSignOn } from "./SingleSignOn";
import classes from "./settings.module.css";
import { Users } from "./Users";
import { WebhookHosts } from "./WebhookHosts";

interface Entry {
  section?: string;
  label: string;
  screen: ComponentType;
  need?: "canEdit" | "isAdmin" | "isAdministrator";
}

const groups: Record<string, Entry[]> = {
  Project: [
    { label: "General", screen: General },
    { section: "environments", label: "Environments", screen: Environments },
    { section: "credentials", label: "Credentials", screen: Credentials, need: "canEdit" },
    { section: "guidance", label: "Guidance", screen: Guidance },
    { section: "recipes", label: "Recipes", screen: Recipes },
    { section: "members", label: "Members", screen: Members },
    { section: "notifications", label: "Notifications", screen: Notifications, need: "isAdmin" },
    { section: "budget", label: "Model budget", screen: Budget },
    { section: "audit", label: "Audit log", screen: ProjectAudit, need: "isAdmin" },
  ],
  Personal: [{ section: "tokens", label: "API tokens", screen: ApiTokens }],
  Server: [
    { section: "robots", label: "Robots", screen: Robots },
    { section: "robot-tokens", label: "Robot tokens", screen: RobotTokens, need: "isAdministrator" },
    { section: "users", label: "Users", screen: Users, need: "isAdministrator" },
    { section: "single-sign-on", label: "Single sign-on", screen: SingleSignOn, need: "isAdministrator" },
    { section: "folders", label: "Credential folders", screen: Folders, need: "isAdministrator" },
    { section: "models", label: "Models", screen: Models, need: "isAdministrator" },
    { section: "webhook-hosts", label: "Webhook hosts", screen: WebhookHosts, need: "isAdministrator" },
    { section: "server-audit", label: "Server audit log", screen: ServerAudit, need: "isAdministrator" },
  ],
};

const entries = Object.values(groups).flat();

export function SettingsPage() {
  const rights = useProject();
  const { section, project } = settingsRoute.useParams();
  const isAllowed = ({ need }: Entry) => !need || rights[need];
  const entry = entries.find((entry) => entry.section === section);
  return (
    <div className={classes.layout}>
      <nav className={classes.sections} aria-label="Settings">
        {Object.entries(groups).map(([title, entries]) => (
          <Fragment key={title}>
            <p>{title}</p>
            {entries.filter(isAllowed).map(({ section, label }) => (
              <Link
                key={label}
                to="/p/$project/settings/{-$section}"
                params={{ project, section }}
                activeOptions={{ exact: true, includeSearch: false }}
                className={shell.item}
              >
                {label}
              </Link>
            ))}
          </Fragment>
        ))}
      </nav>
      <div className={classes.section}>
        {!entry ? <NotFound /> : isAllowed(entry) ? <entry.screen /> : <Closed entry={entry} />}
      </div>
    </div>
  );
}

function Closed({ entry }: { entry: Entry }) {
  const who = { canEdit: "testers and admins", isAdmin: "the project's admins", isAdministrator: "administrators" };
  return (
    <>
      <PageHeader title={entry.label} />
      <EmptyState icon={Lock} title="You have no access" text={entry.need && `This is for ${who[entry.need]}.`} />
    </>
  );
}
