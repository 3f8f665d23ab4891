import { PageHeader } from "@/ui/Page";

export function SetsPage() {
  return <PageHeader title="Sets" />;
}
