import { PageHeader } from "@/ui/Page";

export function LinkPage() {
  return <PageHeader title="Link" />;
}
