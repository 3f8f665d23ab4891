import { useNavigate } from "@tanstack/react-router";
import { queryClient } from "@/api/queries";
import { type Execution, runsQuery } from "@/api/results";

/** Goes to an execution or, if it has started with a single run that gets no second try, to that run. */
export function useOpenExecution() {
  const navigate = useNavigate();
  return async ({ project_id: project, id: execution, total, state, retry_failures }: Execution) => {
    const [only] =
      total === 1 && state !== "pending" && !retry_failures
        ? await queryClient.fetchQuery(runsQuery(project, execution)).catch(() => [])
        : [];
    await (only
      ? navigate({ to: "/p/$project/runs/$run", params: { project, run: only.id } })
      : navigate({ to: "/p/$project/executions/$execution", params: { project, execution } }));
  };
}
