import { Button, Group, Modal, Text } from "@mantine/core";
import { createContext, type ReactNode, use, useCallback, useState } from "react";

interface Question {
  title: string;
  text: ReactNode;
  /** The button's words, such as "Delete 3 cases". */
  action: string;
  danger?: boolean;
  /** The other button's words, where "Cancel" would mislead. */
  refuse?: string;
}

const Ask = createContext<(question: Question) => Promise<boolean>>(async () => false);

/** Returns a function that asks a question, and gives whether the user agreed. */
export const useConfirm = () => use(Ask);

export function ConfirmProvider({ children }: { children: ReactNode }) {
  const [asked, setAsked] = useState<Question & { resolve: (agreed: boolean) => void }>();
  const [opened, setOpened] = useState(false);
  const ask = useCallback((question: Question) => {
    setOpened(true);
    return new Promise<boolean>((resolve) => setAsked({ ...question, resolve }));
  }, []);
  const answer = (agreed: boolean) => {
    setOpened(false);
    asked?.resolve(agreed);
  };
  return (
    <Ask value={ask}>
      {children}
      <Modal opened={opened} onClose={() => answer(false)} title={asked?.title} zIndex={250}>
        <Text component="div">{asked?.text}</Text>
        <Group justify="flex-end" gap={8} mt="lg">
          <Button variant="default" onClick={() => answer(false)} data-autofocus>
            {asked?.refuse ?? "Cancel"}
          </Button>
          <Button color={asked?.danger ? "red" : undefined} onClick={() => answer(true)}>
            {asked?.action}
          </Button>
        </Group>
      </Modal>
    </Ask>
  );
}
