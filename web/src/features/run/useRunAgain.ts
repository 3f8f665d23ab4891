import { useNavigate } from "@tanstack/react-router";
import { $api } from "@/api/client";
import { queryClient } from "@/api/queries";
import { type Run, runsQuery } from "@/api/results";

/** Runs a run's case again, and goes to the new run. */
export function useRunAgain({ id: run }: Run, project: string) {
  const navigate = useNavigate();
  const { mutate, isPending } = $api.useMutation("post", "/api/projects/{project}/runs/{run}/retry", {
    async onSuccess({ id }) {
      const [again] = await queryClient.fetchQuery(runsQuery(project, id));
      if (again) await navigate({ to: "/p/$project/runs/$run", params: { project, run: again.id } });
    },
  });
  return {
    isPending,
    start: (query?: { ask_seconds: number }) => mutate({ params: { path: { project, run }, query } }),
  };
}
