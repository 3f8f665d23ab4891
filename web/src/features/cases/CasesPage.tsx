import { PageHeader } from "@/ui/Page";

export function CasesPage() {
  return <PageHeader title="Cases" />;
}
