import { Loader } from "@mantine/core";
import { type CSSProperties, type ReactNode, useCallback } from "react";
import classes from "./Player.module.css";
import type { Live } from "./useLive";

const labels: Record<Live["phase"], string> = {
  connecting: "Connecting",
  waiting: "Waiting for the run to start",
  live: "Live",
  fallback: "Live, as pictures",
  ended: "Ended",
};

interface Props {
  live: Live;
  /** Drawn exactly over the picture. */
  children?: ReactNode;
}

export function Player({ live, children }: Props) {
  const { screen, phase, transport } = live;
  const mount = useCallback(
    (holder: HTMLDivElement | null) => holder?.replaceChildren(screen.video, screen.canvas),
    [screen],
  );
  const busy = phase === "connecting" || phase === "waiting";
  return (
    <div
      className={classes.player}
      style={{ "--shape": live.shape } as CSSProperties}
      data-phase={phase}
      data-transport={transport}
    >
      <div className={classes.screen} ref={mount} role="img" aria-label="The run's browser" />
      {children}
      <div className={transport ? classes.label : classes.blank} role="status">
        {busy ? <Loader size={12} color="gray" aria-hidden /> : <span className={classes.dot} />}
        {labels[phase]}
        {live.viewers > 1 && ` · ${live.viewers} watching`}
      </div>
    </div>
  );
}
