import { Button, Group, Text } from "@mantine/core";
import {
  Ban,
  ChevronRight,
  CircleDashed,
  FileText,
  Globe,
  Layers,
  Link2,
  ListChecks,
  type LucideIcon,
  MousePointerClick,
  Network,
} from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { count } from "@/ui/format";
import { TextLink } from "@/ui/links";
import { PageBody } from "@/ui/Page";
import { EmptyState } from "@/ui/states";
import { Tag, type Tone } from "@/ui/Verdict";
import classes from "./explore.module.css";

type Node = Schemas["ExplorationNode"];

const icons: Record<Node["kind"], LucideIcon> = {
  app: Globe,
  area: Layers,
  page: FileText,
  feature: MousePointerClick,
  skipped: Ban,
  scenario: CircleDashed,
  case: ListChecks,
  url: Link2,
};

const statuses: Partial<Record<NonNullable<Node["status"]>, [string, Tone]>> = {
  planned: ["Planned", "accent"],
  retry: ["To retry", "blocked"],
  repair: ["To retry", "blocked"],
  waiting: ["Needs an answer", "blocked"],
  partial: ["Partial", "blocked"],
  duplicate: ["Already covered", "neutral"],
  dropped: ["Dropped", "neutral"],
};

/** The levels above `depth` are open, except for the nodes that were toggled since. */
interface Unfolding {
  depth: number;
  toggled: Record<string, boolean>;
}

export function QaMap({ exploration: { map, cases } }: { exploration: Schemas["TasksExploration"] }) {
  const [unfolding, setUnfolding] = useState<Unfolding>({ depth: 2, toggled: {} });
  if (!map.children?.length)
    return <EmptyState icon={Network} title="Nothing is mapped yet" text="Pages appear here as they are found." />;
  const tree: Tree = {
    ...unfolding,
    cases: new Map(cases.map((linked) => [linked.node, linked])),
    toggle: (path, open) => setUnfolding({ ...unfolding, toggled: { ...unfolding.toggled, [path]: open } }),
  };
  return (
    <PageBody width={980}>
      <Group gap={8} mb="sm">
        <Text c="dimmed" flex={1}>
          Pages of one template are one node. A linked case means partial coverage, never full.
        </Text>
        <Button variant="default" size="xs" onClick={() => setUnfolding({ depth: Infinity, toggled: {} })}>
          Expand all
        </Button>
        <Button variant="default" size="xs" onClick={() => setUnfolding({ depth: 1, toggled: {} })}>
          Collapse all
        </Button>
      </Group>
      <ul className={classes.map} aria-label="QA map">
        <Branch node={map} path="" level={0} tree={tree} />
      </ul>
    </PageBody>
  );
}

interface Tree extends Unfolding {
  cases: Map<string, Schemas["TasksLinkedCase"]>;
  toggle: (path: string, open: boolean) => void;
}

function Branch({ node, path, level, tree }: { node: Node; path: string; level: number; tree: Tree }) {
  const { project } = useProject();
  const { kind, name, detail, status, cases, children } = node;
  const Icon = icons[kind];
  const open = tree.toggled[path] ?? level < tree.depth;
  const linked = tree.cases.get(node.case ?? "");
  const [standing, tone] = (status && statuses[status]) ?? (kind === "skipped" ? ["Left alone"] : []);
  const words = (
    <>
      <Icon size={15} />
      {linked ? (
        <TextLink to="/p/$project/cases/$case" params={{ project, case: linked.id }}>
          {linked.key} {linked.title}
        </TextLink>
      ) : (
        <span title={name}>{name}</span>
      )}
      <small title={detail}>{detail}</small>
      {standing && <Tag tone={tone}>{standing}</Tag>}
      {children && (cases ? <Tag tone="passed">{count(cases, "case")}</Tag> : <Tag>No cases</Tag>)}
    </>
  );
  if (!children) return <li className={classes.leaf}>{words}</li>;
  return (
    <li>
      <button type="button" className={classes.branch} aria-expanded={open} onClick={() => tree.toggle(path, !open)}>
        <ChevronRight size={14} />
        {words}
      </button>
      {open && (
        <ul>
          {children.map((child, place) => {
            // A page keeps its name and template while its neighbours come and go.
            const key = child.children ? `${path}/${child.name} ${child.detail}` : String(place);
            return <Branch key={key} node={child} path={key} level={level + 1} tree={tree} />;
          })}
        </ul>
      )}
    </li>
  );
}
