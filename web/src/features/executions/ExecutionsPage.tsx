import { PageHeader } from "@/ui/Page";

export function ExecutionsPage() {
  return <PageHeader title="Executions" />;
}
