import { ActionIcon, Modal } from "@mantine/core";
import { CirclePlay, Video } from "lucide-react";
import type { Run } from "@/api/results";
import { LivePanel } from "./LivePanel";
import { Recording } from "./Recording";

/** It is a button and no player, because a run that is being watched takes more of its robot. */
export function VideoCell({ run, onOpen }: { run: Run; onOpen: () => void }) {
  const live = run.type === "autonomous" && run.state !== "finished";
  if (!live && !run.recorded) return "–";
  const Icon = live ? Video : CirclePlay;
  const title = live ? "Watch live" : "Play the recording";
  return (
    <ActionIcon size="sm" display="flex" ml="auto" title={title} aria-label={`${title}: ${run.title}`} onClick={onOpen}>
      <Icon size={15} color={live ? "var(--accent)" : undefined} />
    </ActionIcon>
  );
}

export function VideoDialog({ project, run, onClose }: { project: string; run: Run; onClose: () => void }) {
  return (
    // Escape may be meant for the page that a person controls.
    <Modal opened onClose={onClose} title={run.title} size={960} yOffset="3vh" closeOnEscape={run.state !== "paused"}>
      {run.recorded ? <Recording project={project} run={run.id} /> : <LivePanel project={project} run={run.id} />}
    </Modal>
  );
}
