import { useEffect, useRef, useState } from "react";
import { Notice } from "@/ui/states";
import classes from "./live.module.css";

interface Props {
  project: string;
  run: string;
  /** Where to be, in milliseconds. With none, it plays from the start. */
  at?: number;
}

/** A finished run's video. */
export function Recording({ project, run, at }: Props) {
  const video = useRef<HTMLVideoElement>(null);
  const [lost, setLost] = useState(false);
  useEffect(() => {
    if (video.current && at !== undefined) video.current.currentTime = at / 1000;
  }, [at]);
  if (lost) return <Notice tone="blocked">The recording could not be played.</Notice>;
  return (
    <video
      ref={video}
      className={classes.recording}
      src={`/api/projects/${project}/runs/${run}/files/recording.webm`}
      aria-label="Recording"
      autoPlay={at === undefined}
      onError={() => setLost(true)}
      controls
      muted
    />
  );
}
