import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, type UseQueryResult, useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { $api, type Schemas } from "@/api/client";
import { useConnected } from "@/api/connection";
import { useProject } from "@/api/me";
import { contentOf, type Draft } from "./draft";
import { offersOf } from "./placeholders";

function joined(lists: UseQueryResult<Schemas["CredentialList"], unknown>[]) {
  const known = lists.some((list) => list.data) && !lists.some((list) => list.isPending);
  return known ? lists.flatMap((list) => list.data?.credentials ?? []) : undefined;
}

/** The credentials of the project's folder and of its environments' folders, as far as the user may use them. */
function useCredentials() {
  const { project, canEdit } = useProject();
  const path = { project };
  const environments = $api.useQuery("get", "/api/projects/{project}/environments", { params: { path } }).data ?? [];
  const folders = new Set([undefined, ...environments.map(({ settings }) => settings?.credential_folder)]);
  const queries = [...folders].map((folder) =>
    $api.queryOptions("get", "/api/projects/{project}/credentials", { params: { path, query: { folder } } }),
  );
  return useQueries({ queries: canEdit ? queries : [], combine: joined });
}

/** How the server will read the draft, and what can follow << in it. */
export function useReading(draft: Draft) {
  const { project } = useProject();
  const params = { path: { project } };
  const [settled] = useDebouncedValue(draft, 200);
  const body = useMemo(() => contentOf({ ...settled, table: settled.table.slice(0, 2) }), [settled]);
  const query = $api.useQuery(
    "post",
    "/api/projects/{project}/reading",
    { params, body },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const credentials = useCredentials();
  const connected = useConnected();
  const parameters = query.data?.placeholders;
  return {
    // While the server is away, the last reading would be taken for that of the new words.
    reading: connected || !query.isPlaceholderData ? query.data : undefined,
    error: query.error,
    offers: useMemo(() => offersOf(parameters ?? [], credentials ?? []), [parameters, credentials]),
    /** Missing if they cannot be listed. */
    credentials: useMemo(() => credentials?.map(({ name }) => name), [credentials]),
  };
}
