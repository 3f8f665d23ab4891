import { PageHeader } from "@/ui/Page";

export function OverviewPage() {
  return <PageHeader title="Overview" />;
}
