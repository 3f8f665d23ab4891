import { ActionIcon, Button, Tooltip } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { Pause, Square, Trash2 } from "lucide-react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { useConfirm } from "@/ui/confirm";
import { Notice } from "@/ui/states";
import { type Task, useInTask } from "./queries";

interface Props {
  task: Task;
  pausable: boolean;
  /** Stop lets it finish the piece of work that it is on, unless it is pressed again. */
  gently?: boolean;
}

/** Pause, stop and delete, for a page's header. */
export function TaskActions({ task, pausable, gently = false }: Props) {
  const { project, canEdit } = useProject();
  const inTask = useInTask(task.id);
  const [confirm, navigate] = [useConfirm(), useNavigate()];
  const pause = $api.useMutation("post", "/api/projects/{project}/tasks/{task}/pause");
  const stop = $api.useMutation("post", "/api/projects/{project}/tasks/{task}/stop");
  const remove = $api.useMutation("delete", "/api/projects/{project}/tasks/{task}", {
    meta: { quiet: true },
    onSuccess: () => navigate({ to: "/p/$project/tasks", params: { project }, ignoreBlocker: true }),
  });
  const askToRemove = async () =>
    (await confirm({
      title: "Delete this task?",
      text: "Its history and anything unsaved go with it. Cases that were saved stay.",
      action: "Delete",
      danger: true,
    })) && remove.mutate(inTask);
  const stopping = task.halt === "stopped";
  if (!canEdit) return null;
  return (
    <>
      {!task.under_way && (
        <Tooltip label="Delete the task">
          <ActionIcon size={32} aria-label="Delete the task" onClick={askToRemove}>
            <Trash2 size={15} />
          </ActionIcon>
        </Tooltip>
      )}
      {pausable && task.status === "working" && !task.halt && (
        <Button variant="default" leftSection={<Pause size={15} />} onClick={() => pause.mutate(inTask)}>
          Pause
        </Button>
      )}
      {(task.under_way || task.status === "needs_input" || task.status === "paused") && (
        <Button
          variant="default"
          leftSection={<Square size={13} />}
          loading={stop.isPending}
          onClick={() => stop.mutate({ params: { ...inTask.params, query: { gently: gently && !stopping } } })}
        >
          {gently && stopping ? "Stop now" : "Stop"}
        </Button>
      )}
    </>
  );
}

/** Says why a task has paused or stopped, and offers to go on from there. */
export function Halted({ task, action = "Resume" }: { task: Task; action?: string }) {
  const { canEdit } = useProject();
  const inTask = useInTask(task.id);
  const resume = $api.useMutation("post", "/api/projects/{project}/tasks/{task}/resume");
  if (task.status !== "stopped" && task.status !== "paused") return null;
  return (
    <Notice
      tone={task.status === "stopped" ? "blocked" : "neutral"}
      action={
        canEdit && (
          <Button variant="default" size="xs" loading={resume.isPending} onClick={() => resume.mutate(inTask)}>
            {action}
          </Button>
        )
      }
    >
      {task.reason}
    </Notice>
  );
}
