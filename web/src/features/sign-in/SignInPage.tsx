import { PageHeader } from "@/ui/Page";

export function SignInPage() {
  return <PageHeader title="SignIn" />;
}
