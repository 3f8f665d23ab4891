import { Control } from "@/features/control/Control";
import { useLive } from "./useLive";

/** A run under way, to watch and to steer. */
export function LivePanel({ project, run }: { project: string; run: string }) {
  return <Control live={useLive(project, run)} />;
}
