import { PageHeader } from "@/ui/Page";

export function SettingsPage() {
  return <PageHeader title="Settings" />;
}
