import {
  CalendarClock,
  ChartNoAxesColumn,
  CirclePlay,
  Layers,
  ListChecks,
  MonitorPlay,
  Settings,
  Sparkles,
} from "lucide-react";

/** The screens in the sidebar and the command palette. */
export const screens = [
  { label: "Overview", to: "/p/$project/overview", icon: ChartNoAxesColumn },
  { label: "Cases", to: "/p/$project/cases", icon: ListChecks },
  { label: "Sets", to: "/p/$project/sets", icon: Layers },
  { label: "Schedules", to: "/p/$project/schedules", icon: CalendarClock },
  { label: "Executions", to: "/p/$project/executions", icon: CirclePlay },
  { label: "Tasks", to: "/p/$project/tasks", icon: Sparkles },
  { label: "Live", to: "/p/$project/live", icon: MonitorPlay },
  { label: "Settings", to: "/p/$project/settings/{-$section}", icon: Settings },
] as const;
