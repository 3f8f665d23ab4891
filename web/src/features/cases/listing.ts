import { useNavigate, useSearch } from "@tanstack/react-router";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import type { CaseSearch } from "./routes";

/** Which cases are listed, and in what order, as the address says. */
export function useListing() {
  const { search, folder, tag, priority, last_verdict, sort, descending } = useSearch({ from: "/p/$project/cases" });
  const navigate = useNavigate({ from: "/p/$project/cases" });
  const common = { search, folder, priority, last_verdict };
  const tags = tag ? [tag] : undefined;
  return {
    ...common,
    tag,
    sort,
    descending,
    query: { ...common, tag: tags, sort, descending },
    filter: { ...common, tags } satisfies Schemas["CaseFilter"],
    narrowed: Boolean(search || tag || priority || last_verdict),
    change: (changes: CaseSearch) =>
      navigate({ search: (now) => ({ ...now, ...changes }), replace: !("folder" in changes) }),
    widen: () => navigate({ search: { folder, sort, descending } }),
  };
}

export function useFolders() {
  const { project } = useProject();
  return $api.useQuery("get", "/api/projects/{project}/folders", { params: { path: { project } } });
}

/** The names in use in the project. */
export function useNames(of: "tags" | "priorities"): string[] {
  const { project } = useProject();
  const labels = $api.useQuery("get", `/api/projects/{project}/${of}`, { params: { path: { project } } });
  return labels.data?.map(({ name }) => name) ?? [];
}
