import { useWindowEvent } from "@mantine/hooks";

const takesKeys = "input, textarea, select, video, [contenteditable], [role=dialog], [role=menu], [role=application]";

/** Plain keys, such as "j" or "shift+j", that work anywhere on the page but in what takes keys itself. */
export function useShortcuts(shortcuts: Record<string, () => unknown>) {
  useWindowEvent("keydown", (event) => {
    const action = shortcuts[(event.shiftKey ? "shift+" : "") + event.key?.toLowerCase()];
    const taken = event.defaultPrevented || (event.target instanceof Element && event.target.closest(takesKeys));
    if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
