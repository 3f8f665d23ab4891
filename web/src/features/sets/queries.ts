import { useMutation } from "@tanstack/react-query";
import { $api, api, dataOf, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { usePagedRows } from "@/api/paged";
import { useInProject } from "@/api/project";

export type CaseSet = Schemas["Set"];
export type Selection = Schemas["Selection"];

export const blankSet: CaseSet = { id: "", name: "", updated_at: 0, selection: {} };

export const useSetsQuery = () => $api.useQuery("get", "/api/projects/{project}/sets", useInProject());

/** The cases that a selection would run, in that order. */
export function useSelectedCases({ cases, filter }: Selection) {
  const { project } = useProject();
  const path = "/api/projects/{project}/selected-cases";
  const body = { cases, filter };
  return usePagedRows(["get", path, project, body], (query, signal) =>
    dataOf(api.POST(path, { params: { path: { project }, query }, body, signal })),
  );
}

/** Creates a set that has no ID, and replaces one that has. */
export function saveSet(project: string, body: CaseSet): Promise<CaseSet> {
  return dataOf(
    body.id
      ? api.PUT("/api/projects/{project}/sets/{id}", { params: { path: { project, id: body.id } }, body })
      : api.POST("/api/projects/{project}/sets", { params: { path: { project } }, body }),
  );
}

/** Changes a set's selection as it is now, one change after the other, so that quick clicks do not collide. */
export function useChangeSelection(inline = false) {
  const { project } = useProject();
  return useMutation({
    scope: { id: "sets" },
    meta: { inline },
    async mutationFn({ id, change }: { id: string; change: (selection: Selection) => Selection }) {
      const set = await dataOf(api.GET("/api/projects/{project}/sets/{id}", { params: { path: { project, id } } }));
      return saveSet(project, { ...set, selection: { ...set.selection, ...change(set.selection) } });
    },
  });
}

export const joined = (ids: string[] = [], more: string[]) => [...new Set([...ids, ...more])];

export const without = (ids: string[] = [], id: string) => ids.filter((other) => other !== id);
