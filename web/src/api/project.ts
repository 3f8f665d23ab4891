import { $api } from "./client";
import { useProject } from "./me";

/** The options of a request about the open project. */
export function useInProject() {
  return { params: { path: { project: useProject().project } } };
}

export const useProjectQuery = () => $api.useQuery("get", "/api/projects/{project}", useInProject());

export const useEnvironmentsQuery = () => $api.useQuery("get", "/api/projects/{project}/environments", useInProject());

/** The credentials of a folder, or of the project's own. */
export function useCredentialsQuery(folder: string | undefined, enabled = true) {
  const { path } = useInProject().params;
  return $api.useQuery(
    "get",
    "/api/projects/{project}/credentials",
    { params: { path, query: { folder } } },
    { enabled },
  );
}

export const usePoolNames = () => $api.useQuery("get", "/api/pools").data?.map(({ name }) => name);

export const useModelNames = () => $api.useQuery("get", "/api/model-policy").data?.models.map(({ name }) => name);

/** As many as the API gives at once. */
export const everything = { params: { query: { limit: 5000 } } };
