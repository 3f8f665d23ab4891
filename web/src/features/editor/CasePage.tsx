import { PageHeader } from "@/ui/Page";

export function CasePage() {
  return <PageHeader title="Case" />;
}
