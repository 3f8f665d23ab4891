import { Stack } from "@mantine/core";
import type { FormEvent, ReactNode } from "react";

/** The text of a form's field, by its name. A ticked box has "on". */
export type Fields = (name: string) => string;

/** The props of a field that must be filled in. Most must, so none is starred. */
export const needed = { required: true, withAsterisk: false };

interface Props {
  onSubmit: (field: Fields, form: HTMLFormElement) => void;
  children: ReactNode;
}

/** A column of fields, which may keep their own state. */
export function Form({ onSubmit, children }: Props) {
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    onSubmit((name) => String(data.get(name) ?? ""), event.currentTarget);
  }
  return (
    <form onSubmit={submit}>
      <Stack gap="md">{children}</Stack>
    </form>
  );
}
