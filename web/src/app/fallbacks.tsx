import { Button } from "@mantine/core";
import { CircleAlert, Compass } from "lucide-react";
import { messageOf } from "@/ui/errors";
import { ButtonLink } from "@/ui/links";
import { EmptyState } from "@/ui/states";

export function NotFound() {
  return (
    <EmptyState
      icon={Compass}
      title="There is no such page"
      text="The address may be mistyped, or you may have no access to its project."
    >
      <ButtonLink to="/" variant="default">
        Go to your cases
      </ButtonLink>
    </EmptyState>
  );
}

export function Crashed({ error }: { error: unknown }) {
  return (
    <EmptyState icon={CircleAlert} tone="failed" title="This screen could not be shown" text={messageOf(error)}>
      <Button variant="default" onClick={() => location.reload()}>
        Reload the page
      </Button>
    </EmptyState>
  );
}
