import { useNavigate } from "@tanstack/react-router";
import type { Execution } from "@/api/results";

export function useOpenExecution() {
  const navigate = useNavigate();
  return ({ project_id: project, id: execution }: Execution) =>
    navigate({ to: "/p/$project/executions/$execution", params: { project, execution } });
}
