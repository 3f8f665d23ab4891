import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import classes from "@/features/settings/settings.module.css";
import { Tag } from "@/ui/Verdict";

interface Props {
  title: string;
  note: string | false;
  /** Opens it, as for an error inside. */
  forced?: boolean;
  children: ReactNode;
}

/** A folded part of a form, which loads nothing until it is opened. */
export function Fold({ title, note, forced, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details
      className={classes.fold}
      open={open || forced}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight size={14} />
        {title}
        {note && <Tag>{note}</Tag>}
      </summary>
      {open && children}
    </details>
  );
}
