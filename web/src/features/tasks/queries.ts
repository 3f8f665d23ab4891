import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { rereadMs } from "@/api/results";

export type Task = Schemas["Task"];
export type TaskSummary = Schemas["TaskSummary"];
export type Note = Schemas["TaskNote"];

/** The options of a request about one task. */
export function useInTask(task: string) {
  return { params: { path: { project: useProject().project, task } } };
}

export const useTaskQuery = (task: string) =>
  $api.useQuery("get", "/api/projects/{project}/tasks/{task}", useInTask(task), {
    refetchInterval: ({ state }) => !!state.data?.under_way && rereadMs,
  });

export const useStepsQuery = (task: string) =>
  $api.useQuery("get", "/api/projects/{project}/tasks/{task}/steps", useInTask(task));

/** The address of a screenshot, from its path under the project's. */
export function useFileUrl() {
  const { project } = useProject();
  return (path: string) => `/api/projects/${encodeURIComponent(project)}/${path}`;
}
