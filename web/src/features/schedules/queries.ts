import { useMutation } from "@tanstack/react-query";
import { api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";

export type Schedule = Schemas["Schedule"];

/** Creates a schedule that has no ID, and replaces one that has. With `onSaved`, the caller shows the error. */
export function useSaveSchedule(onSaved?: () => void) {
  const { project } = useProject();
  return useMutation({
    mutationFn: (body: Schedule) =>
      body.id
        ? api.PUT("/api/projects/{project}/schedules/{id}", { params: { path: { project, id: body.id } }, body })
        : api.POST("/api/projects/{project}/schedules", { params: { path: { project } }, body }),
    meta: { inline: !!onSaved },
    onSuccess: onSaved,
  });
}
