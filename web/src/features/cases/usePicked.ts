import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo, useRef, useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { toastError } from "@/ui/toast";
import { useListing } from "./listing";

const none: ReadonlySet<string> = new Set();

/** The ticked cases, in the list's order. A case that is not listed is never among them. */
export function usePicked() {
  const { project } = useProject();
  const { query, filter } = useListing();
  const client = useQueryClient();
  const list = JSON.stringify(filter);
  const [state, setState] = useState({ list, ticked: none });
  if (state.list !== list) setState({ list, ticked: none });
  const { ticked } = state;
  const anchor = useRef<string>(undefined);
  const listedIds = $api.queryOptions("get", "/api/projects/{project}/case-ids", {
    params: { path: { project }, query },
  });
  const listed = useQuery({ ...listedIds, enabled: ticked.size > 0, gcTime: 0 }).data;
  const ids = useMemo(() => listed?.filter((id) => ticked.has(id)) ?? [...ticked], [listed, ticked]);

  const mark = (some: string[], on: boolean) =>
    setState((now) => {
      if (now.list !== list) return now;
      const next = new Set(now.ticked);
      for (const id of some) on ? next.add(id) : next.delete(id);
      return { list, ticked: next };
    });

  function toggle(id: string, range: boolean) {
    const [from, on] = [anchor.current, !ticked.has(id)];
    anchor.current = id;
    mark([id], on);
    if (!range || !from) return;
    client.ensureQueryData(listedIds).then((all) => {
      const ends = [all.indexOf(from), all.indexOf(id)];
      if (!ends.includes(-1)) mark(all.slice(Math.min(...ends), Math.max(...ends) + 1), on);
    }, toastError);
  }

  return {
    ids,
    has: (id: string) => ticked.has(id),
    toggle,
    all: () => client.fetchQuery(listedIds).then((all) => mark(all, true), toastError),
    clear: () => setState({ list, ticked: none }),
  };
}

export type Picked = ReturnType<typeof usePicked>;
