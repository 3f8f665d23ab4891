// What the run's browser would draw outside its page, and so is in no picture.
import { Button, FocusTrap, Group, Text, TextInput } from "@mantine/core";
import { Check, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Command, Dialog, Picker } from "@/features/live/messages";
import classes from "./control.module.css";

/** A longer list gets a search box. */
const SHORT_LIST = 8;

type Send = (command: Command) => void;

interface SheetProps {
  title: string;
  send: Send;
  /** What OK sends, if the sheet has that button. */
  accept?: Command;
  cancellable?: boolean;
  children?: ReactNode;
}

function Sheet({ title, send, accept, cancellable = true, children }: SheetProps) {
  return (
    <FocusTrap>
      <form
        role="dialog"
        aria-label={title}
        className={classes.sheet}
        onKeyDown={(event) => event.key === "Escape" && send({ do: "dismiss" })}
        onSubmit={(event) => {
          event.preventDefault();
          if (accept) send(accept);
        }}
      >
        <Text fw={600}>{title}</Text>
        {children}
        <Group gap={8} justify="flex-end">
          {cancellable && (
            <Button variant="default" size="xs" onClick={() => send({ do: "dismiss" })}>
              Cancel
            </Button>
          )}
          {accept && (
            <Button type="submit" size="xs">
              OK
            </Button>
          )}
        </Group>
      </form>
    </FocusTrap>
  );
}

export function DialogSheet({ dialog, send }: { dialog: Dialog; send: Send }) {
  const [text, setText] = useState(dialog.default ?? "");
  return (
    <Sheet title="The page says" send={send} accept={{ do: "accept", text }} cancellable={dialog.kind !== "alert"}>
      <Text className={classes.message}>{dialog.message}</Text>
      {dialog.kind === "prompt" && (
        <TextInput aria-label="Answer" value={text} onChange={(event) => setText(event.currentTarget.value)} />
      )}
    </Sheet>
  );
}

export function PickerSheet({ picker, send }: { picker: Picker; send: Send }) {
  const { kind, label, options = [] } = picker;
  const listed = kind === "select" || kind === "file";
  const [text, setText] = useState(listed ? "" : (picker.value ?? ""));
  const field = {
    value: text,
    onChange: (event: { currentTarget: HTMLInputElement }) => setText(event.currentTarget.value),
  };
  if (!listed) {
    return (
      <Sheet title={label || "Choose"} send={send} accept={{ do: "choose", text }}>
        <TextInput type={kind} aria-label="Value" {...field} />
      </Sheet>
    );
  }
  return (
    <Sheet title={kind === "file" ? "Choose one of the case's attachments" : label || "Choose"} send={send}>
      {options.length > SHORT_LIST && <TextInput size="xs" aria-label="Search" placeholder="Search" {...field} />}
      <div className={classes.options}>
        {options.length === 0 && <Text c="dimmed">There is nothing to choose.</Text>}
        {[...options.entries()]
          .filter(([, option]) => option.label.toLowerCase().includes(text.toLowerCase()))
          .map(([index, option]) => (
            <button
              key={index}
              type="button"
              disabled={option.disabled}
              aria-current={option.selected}
              onClick={() => send(kind === "file" ? { do: "attach", name: option.label } : { do: "choose", index })}
            >
              {option.label || "(empty)"}
              {option.selected && <Check size={15} />}
            </button>
          ))}
      </div>
    </Sheet>
  );
}

interface ProofSheetProps {
  title: string;
  proofs: string[];
  question: number;
  send: Send;
}

export function ProofSheet({ title, proofs, question, send }: ProofSheetProps) {
  return (
    <Sheet title={title} send={send}>
      <div className={classes.options}>
        {proofs.map((proof, index) => (
          <button key={proof} type="button" onClick={() => send({ do: "prove", index, question })}>
            {proof}
            <ChevronRight size={15} />
          </button>
        ))}
      </div>
    </Sheet>
  );
}
