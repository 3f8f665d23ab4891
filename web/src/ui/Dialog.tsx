import { Button, Group, Modal, Stack } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { type Fields, Form } from "./Form";
import { FormError } from "./states";

interface Props {
  title: string;
  onClose: () => void;
  width?: number;
  children: ReactNode;
}

/** A dialog that is mounted only while it is open. A stray click does not close it. */
export function Dialog({ title, onClose, width = 460, children }: Props) {
  const [opener] = useState(document.activeElement);
  useEffect(() => () => void (opener instanceof HTMLElement && opener.focus()), [opener]);
  return (
    <Modal opened title={title} onClose={onClose} size={width} closeOnClickOutside={false}>
      <Stack gap="md">{children}</Stack>
    </Modal>
  );
}

interface FormProps extends Props {
  /** The button's words. */
  action: string;
  danger?: boolean;
  onSubmit: (field: Fields) => void;
  saving: { isPending: boolean; error: unknown };
  /** The fields that show their own errors. */
  shown?: string[];
}

export function FormDialog({ action, danger, onSubmit, saving, shown, children, ...dialog }: FormProps) {
  return (
    <Dialog {...dialog}>
      <Form onSubmit={onSubmit}>
        {children}
        <FormError error={saving.error} shown={shown} />
        <Group justify="flex-end" gap={8} mt={4}>
          <Button variant="default" onClick={dialog.onClose}>
            Cancel
          </Button>
          <Button type="submit" color={danger ? "red" : undefined} loading={saving.isPending}>
            {action}
          </Button>
        </Group>
      </Form>
    </Dialog>
  );
}
