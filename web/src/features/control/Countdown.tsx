import { useNow } from "@/ui/Time";
import classes from "./control.module.css";

export function Countdown({ until = 0 }: { until?: number }) {
  const seconds = Math.max(0, Math.ceil((until - useNow(1000)) / 1000));
  return (
    <span role="timer" className={classes.countdown}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
