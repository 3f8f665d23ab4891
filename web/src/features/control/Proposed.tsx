import { $api } from "@/api/client";
import { Proposal } from "@/features/settings/Proposal";

/** What a finished run was taught, until somebody approves or discards it. */
export function Proposed({ project, run }: { project: string; run: string }) {
  const proposals = $api.useQuery("get", "/api/projects/{project}/recipe-proposals", {
    params: { path: { project }, query: { run } },
  });
  return proposals.data?.items.map((proposal) => <Proposal key={proposal.id} proposal={proposal} />);
}
