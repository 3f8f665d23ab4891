import { PageHeader } from "@/ui/Page";

export function RunPage() {
  return <PageHeader title="Run" />;
}
