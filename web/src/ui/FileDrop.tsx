import { useWindowEvent } from "@mantine/hooks";
import { Upload } from "lucide-react";
import { useState } from "react";
import classes from "./ui.module.css";

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere in the window. */
export function FileDrop({ label, onDrop }: { label: string; onDrop: (files: File[]) => void }) {
  // Entering a child comes before leaving its parent.
  const [depth, setDepth] = useState(0);
  useWindowEvent("dragenter", (event) => holdsFiles(event) && setDepth((depth) => depth + 1));
  useWindowEvent("dragleave", () => setDepth((depth) => Math.max(0, depth - 1)));
  useWindowEvent("dragover", (event) => holdsFiles(event) && event.preventDefault());
  useWindowEvent("drop", (event) => {
    setDepth(0);
    if (!holdsFiles(event)) return;
    event.preventDefault();
    onDrop([...(event.dataTransfer?.files ?? [])]);
  });
  if (depth === 0) return null;
  return (
    <div className={classes.drop}>
      <Upload size={28} />
      {label}
    </div>
  );
}
