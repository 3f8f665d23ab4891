import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useBlocker, useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import type { Settings } from "@/features/settings/layers";
import { useConfirm } from "@/ui/confirm";
import { type Task, useInTask } from "./queries";
import type { Reference } from "./References";

export type Outline = Schemas["TaskOutline"];

export interface Draft {
  info: Schemas["TaskInfo"];
  outline: Outline;
  references: Reference[];
  settings: Settings;
}

type Deed = { do: "save" | "build" } | { do: "say"; text: string };

export type Plan = ReturnType<typeof usePlan>;

function bodyOf({ outline, references, ...rest }: Draft): Schemas["TasksDraft"] {
  const notes = outline.notes?.filter((note) => note.trim());
  const tasks = outline.tasks.filter(({ title, validation }) => (title + validation).trim());
  return { ...rest, outline: { ...outline, notes, tasks }, references: references.map(({ id }) => id) };
}

/** Holds a person's edits of a plan. Whatever they then ask for saves the edits first. */
export function usePlan(task: Task, { info, outline, references }: Schemas["Authoring"]) {
  const inTask = useInTask(task.id);
  const [client, confirm, navigate] = [useQueryClient(), useConfirm(), useNavigate()];
  const editable = useProject().canEdit && !task.under_way && task.status !== "done";
  const [edits, setEdits] = useState<Draft>();
  const stored: Draft = { info, outline, references, settings: task.settings ?? {} };
  const draft = (editable && edits) || stored;
  const dirty = JSON.stringify(bodyOf(draft)) !== JSON.stringify(bodyOf(stored));

  const doing = useMutation({
    meta: { inline: true, quiet: true },
    async mutationFn(deed: Deed) {
      if (dirty) await api.PUT("/api/projects/{project}/tasks/{task}/authoring", { ...inTask, body: bodyOf(draft) });
      if (deed.do === "say")
        await api.POST("/api/projects/{project}/tasks/{task}/messages", { ...inTask, body: { text: deed.text } });
      if (deed.do === "build") await api.POST("/api/projects/{project}/tasks/{task}/build", inTask);
      await client.invalidateQueries();
      setEdits(undefined);
      if (deed.do !== "save") await navigate({ to: "/p/$project/tasks/$task", params: inTask.params.path });
    },
  });

  /** Gives whether it was done. */
  async function act(deed: Deed): Promise<boolean> {
    const voids = deed.do !== "save" || JSON.stringify(bodyOf(draft).outline.tasks) !== JSON.stringify(outline.tasks);
    const question = {
      title: "Start over?",
      text: "The steps that the agent has built so far are dropped. What it did in the app stays.",
      action: "Start over",
    };
    if (task.stage === "build" && task.status !== "stopped" && voids && !(await confirm(question))) return false;
    return doing.mutateAsync(deed).then(
      () => true,
      () => false,
    );
  }

  useBlocker({
    disabled: !dirty,
    shouldBlockFn: async ({ current, next }) =>
      current.pathname !== next.pathname &&
      !(await confirm({
        title: "Leave without saving?",
        text: "Your changes to the outline are lost.",
        action: "Leave",
        danger: true,
      })),
  });

  return {
    draft,
    dirty,
    editable,
    act,
    error: doing.error,
    pending: doing.isPending ? doing.variables.do : undefined,
    change: (part: Partial<Draft>) => setEdits({ ...draft, ...part }),
  };
}
