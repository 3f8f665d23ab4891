import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useEffect } from "react";
import { $api, api, dataOf } from "@/api/client";
import { useProject } from "@/api/me";
import { rereadMs } from "@/api/results";
import { commissionOf, type Draft } from "./assignment";

/** Starts an exploration, and opens its page once the access check has passed. Until then the draft can be mended. */
export function useLaunch(onRefusal: (error: unknown) => void) {
  const { project } = useProject();
  const navigate = useNavigate();
  const start = useMutation({
    meta: { inline: true },
    async mutationFn({ draft, replacing }: { draft: Draft; replacing?: string }) {
      const body = await commissionOf(draft);
      const started = await dataOf(
        api.POST("/api/projects/{project}/explorations", { params: { path: { project } }, body }),
      );
      // A try that never got in has no history worth keeping. If it stays, that does no harm.
      if (replacing) {
        const params = { path: { project, task: replacing } };
        await api.DELETE("/api/projects/{project}/tasks/{task}", { params }).catch(() => undefined);
      }
      return started;
    },
    onError: onRefusal,
  });
  const id = start.data?.id;
  const { data: task = start.data } = $api.useQuery(
    "get",
    "/api/projects/{project}/tasks/{task}",
    { params: { path: { project, task: id ?? "" } } },
    { enabled: !!id, refetchInterval: ({ state }) => !!state.data?.under_way && rereadMs },
  );
  const admitted = !!task?.activities;
  useEffect(() => {
    if (id && admitted) navigate({ to: "/p/$project/tasks/$task", params: { project, task: id } });
  }, [id, admitted, navigate, project]);
  const failed = task && !task.under_way && !admitted ? task : undefined;
  return {
    launch: (draft: Draft) => start.mutate({ draft, replacing: failed?.id }),
    error: start.error,
    checking: task && !failed ? task : undefined,
    busy: start.isPending || (!!task && !failed),
    failure: failed?.reason,
  };
}
