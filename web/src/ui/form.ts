import type { FormEvent } from "react";

/** The text of a form's field, by its name. A ticked box has "on". */
export type Fields = (name: string) => string;

/** A form's onSubmit, for fields that keep their own state. */
export function submitting(submit: (field: Fields, form: HTMLFormElement) => void) {
  return (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    submit((name) => String(data.get(name) ?? ""), event.currentTarget);
  };
}

/** The props of a field that must be filled in. Most must, so none is starred. */
export const needed = { required: true, withAsterisk: false };
