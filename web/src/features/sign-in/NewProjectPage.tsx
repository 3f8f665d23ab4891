import { PageHeader } from "@/ui/Page";

export function NewProjectPage() {
  return <PageHeader title="NewProject" />;
}
