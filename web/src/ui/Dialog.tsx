import { Button, Group, Modal, Stack } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useEffect, useState } from "react";
import classes from "./Dialog.module.css";
import { type Fields, Form } from "./Form";
import { FormError } from "./states";

interface Props {
  title: string;
  onClose: () => void;
  width?: number;
  children: ReactNode;
}

/** Gives the focus back when the caller is unmounted. Mantine does so only for a dialog that stays mounted. */
export function useFocusReturn() {
  useEffect(() => {
    const opener = document.activeElement;
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);
}

/** A dialog that is mounted only while it is open. A stray click does not close it. */
export function Dialog({ title, onClose, width = 460, children }: Props) {
  useFocusReturn();
  // Every open dialog hears Escape, also when it is meant for a question on top of this one.
  const [covered, setCovered] = useState(false);
  useWindowEvent("focusin", ({ target }) => {
    const modal = target instanceof Element && target.closest("[aria-modal]");
    if (modal) setCovered(!modal.matches(`.${classes.content}`));
  });
  return (
    <Modal
      opened
      title={title}
      onClose={onClose}
      closeOnEscape={!covered}
      size={width}
      closeOnClickOutside={false}
      classNames={{ content: classes.content }}
    >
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
        <Group justify="flex-end" gap={8} className={classes.actions}>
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
