import { $api } from "@/api/client";
import type { Run } from "@/api/results";
import { useOpenExecution } from "@/features/executions/useOpenExecution";

/** Runs a run's case again, and goes to the new run. */
export function useRunAgain({ id: run }: Run, project: string) {
  const open = useOpenExecution();
  const { mutate, isPending } = $api.useMutation("post", "/api/projects/{project}/runs/{run}/retry", {
    onSuccess: open,
  });
  return {
    isPending,
    start: (query?: { ask_seconds: number }) => mutate({ params: { path: { project, run }, query } }),
  };
}
