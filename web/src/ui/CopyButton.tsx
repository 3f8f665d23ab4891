import { ActionIcon, Button, Tooltip } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { toastError } from "./toast";

async function copyText(text: string) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Over plain HTTP, browsers offer only the older way.
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser did not allow copying.");
}

interface Props {
  value: string | (() => string);
  /** Such as "Copy the link". */
  label: string;
  /** Shows the label, and not only an icon. */
  labelled?: boolean;
}

export function CopyButton({ value, label, labelled }: Props) {
  const [copied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), 1500);
  const copy = () =>
    copyText(typeof value === "string" ? value : value()).then(() => {
      setCopied(true);
      reset.start();
    }, toastError);
  const icon = copied ? <Check size={15} color="var(--passed)" /> : <Copy size={15} />;
  return labelled ? (
    <Button variant="default" leftSection={icon} onClick={copy}>
      {copied ? "Copied" : label}
    </Button>
  ) : (
    <Tooltip label={copied ? "Copied" : label}>
      <ActionIcon aria-label={label} onClick={copy}>
        {icon}
      </ActionIcon>
    </Tooltip>
  );
}
