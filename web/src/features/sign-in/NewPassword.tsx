import { PasswordInput } from "@mantine/core";
import { fieldError } from "@/ui/errors";
import { needed } from "@/ui/Form";

export function NewPassword({ label, error }: { label: string; error: unknown }) {
  return (
    <PasswordInput
      {...needed}
      name="password"
      label={label}
      description="At least 12 characters. A few words are easy to remember."
      autoComplete="new-password"
      error={fieldError(error, "password")}
    />
  );
}
