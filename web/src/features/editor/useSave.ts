import { useMutation, useQueryClient } from "@tanstack/react-query";
import { $api, api, dataOf, hasStatus, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { contentOf, type Draft, lossOf } from "./draft";
import { credentialsOf, noSuchCredential } from "./placeholders";
import type { useDraft } from "./useDraft";

export const newCase = "new";

export const caseQuery = (project: string, id: string) =>
  $api.queryOptions("get", "/api/projects/{project}/cases/{case}", { params: { path: { project, case: id } } });

/** Saves a draft. It refuses a credential that was typed and is not in the list; one that the case already had may stay. */
export function useSave(id: string, work: ReturnType<typeof useDraft>, credentials: string[] | undefined) {
  const { project } = useProject();
  const client = useQueryClient();
  return useMutation({
    meta: { inline: true },
    async mutationFn(draft: Draft): Promise<Schemas["Case"]> {
      const allowed = credentials && [...credentials, ...credentialsOf(work.base)];
      const unknown = allowed && credentialsOf(draft).find((name) => !allowed.includes(name));
      const problem = unknown === undefined ? lossOf(draft) : noSuchCredential(unknown);
      if (problem) throw new Error(problem);
      const body = contentOf(draft);
      if (id === newCase)
        return dataOf(api.POST("/api/projects/{project}/cases", { params: { path: { project } }, body }));
      return dataOf(
        api.PUT("/api/projects/{project}/cases/{case}", {
          params: { path: { project, case: id } },
          body: { ...body, version: work.version },
        }),
      );
    },
    onSuccess(saved, draft) {
      work.saved(draft, saved);
      client.setQueryData(caseQuery(project, saved.id).queryKey, saved);
    },
    async onError(error) {
      if (hasStatus(error, 409)) await client.invalidateQueries(caseQuery(project, id));
    },
  });
}
