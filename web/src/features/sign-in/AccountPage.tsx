import { PageHeader } from "@/ui/Page";

export function AccountPage() {
  return <PageHeader title="Account" />;
}
