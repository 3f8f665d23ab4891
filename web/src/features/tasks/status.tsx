import {
  Ban,
  CircleCheck,
  CircleHelp,
  CirclePause,
  Clock,
  Eye,
  ListTodo,
  LoaderCircle,
  type LucideIcon,
} from "lucide-react";
import ui from "@/ui/ui.module.css";
import { Tag, type Tone } from "@/ui/Verdict";
import type { TaskSummary } from "./queries";

const looks: Record<TaskSummary["status"], [label: string, tone: Tone, icon: LucideIcon]> = {
  queued: ["Queued", "neutral", Clock],
  working: ["Working", "accent", LoaderCircle],
  ready: ["Outline ready", "accent", ListTodo],
  needs_input: ["Needs input", "blocked", CircleHelp],
  paused: ["Paused", "neutral", CirclePause],
  review: ["Review", "passed", Eye],
  done: ["Done", "passed", CircleCheck],
  stopped: ["Stopped", "neutral", Ban],
};

/** What a task that is at work is doing, by its stage. */
const doing: Record<string, string> = { plan: "Planning", build: "Building", record: "Playing", explore: "Exploring" };

export function StatusTag({ task: { status, stage, halt } }: { task: TaskSummary }) {
  const [label, tone, Icon] = looks[status];
  const halting = halt && (halt === "paused" ? "Pausing" : "Stopping");
  return (
    <Tag tone={tone}>
      <Icon size={13} className={Icon === LoaderCircle ? ui.spin : undefined} />
      {halting || (status === "working" && doing[stage]) || label}
    </Tag>
  );
}

/** One line on where a task stands. */
export function latestOf({ waiting, reason, latest, status }: TaskSummary): string {
  if (waiting) return `Waiting for ${waiting}`;
  return reason ?? latest ?? (status === "working" || status === "queued" ? "Starting…" : "");
}
