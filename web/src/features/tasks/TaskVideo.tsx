import { useProject } from "@/api/me";
import { Control } from "@/features/control/Control";
import { Player } from "@/features/live/Player";
import { useLive } from "@/features/live/useLive";
import type { Task } from "./queries";
import classes from "./tasks.module.css";

/** The browser of a task that is at work. People can steer it only while it stands still for them. */
export function TaskVideo({ task }: { task: Task }) {
  return task.under_way && task.status !== "queued" && task.run_id && <Video key={task.run_id} run={task.run_id} />;
}

function Video({ run }: { run: string }) {
  const live = useLive(useProject().project, run);
  return live.control?.paused ? (
    <Control live={live} />
  ) : (
    <div className={classes.video}>
      <Player live={live} />
    </div>
  );
}
