import { PageHeader } from "@/ui/Page";

export function LivePage() {
  return <PageHeader title="Live" />;
}
