import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useMemo } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { contentOf, type Draft } from "./draft";
import { offersOf } from "./placeholders";

/** How the server will read the draft, and what can follow << in it. */
export function useReading(draft: Draft) {
  const { project, canEdit } = useProject();
  const params = { path: { project } };
  const [settled] = useDebouncedValue(draft, 200);
  const body = useMemo(() => contentOf({ ...settled, table: settled.table.slice(0, 2) }), [settled]);
  const query = $api.useQuery(
    "post",
    "/api/projects/{project}/reading",
    { params, body },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const credentials = $api.useQuery("get", "/api/projects/{project}/credentials", { params }, { enabled: canEdit }).data
    ?.credentials;
  const parameters = query.data?.placeholders;
  return {
    // While the server is away, the last reading would be taken for that of the new words.
    reading: query.isPaused ? undefined : query.data,
    error: query.error,
    offers: useMemo(() => offersOf(parameters ?? [], credentials ?? []), [parameters, credentials]),
    /** Missing if they cannot be listed. */
    credentials: useMemo(() => credentials?.map(({ name }) => name), [credentials]),
  };
}
