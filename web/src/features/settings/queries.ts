import { $api } from "@/api/client";
import { useProject } from "@/api/me";

/** The options of a request about the open project. */
export function useInProject() {
  return { params: { path: { project: useProject().project } } };
}

export const useProjectQuery = () => $api.useQuery("get", "/api/projects/{project}", useInProject());

export const useEnvironmentsQuery = () => $api.useQuery("get", "/api/projects/{project}/environments", useInProject());

/** As many as the API gives at once. */
export const everything = { params: { query: { limit: 5000 } } };
