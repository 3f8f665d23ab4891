// Reads and sets the values of fields.
import { focused, holds } from "./tree";

export function focus(element: Element): boolean {
  (element as HTMLElement).focus({ preventScroll: true });
  return holds(element, focused()) || holds(focused(), element);
}

/** Focuses a field and selects what it holds, so that typing replaces it. */
export function selectContents(element: Element): boolean {
  const field = element as HTMLInputElement;
  if (!focus(field) || (focused() === document.body && !document.body.isContentEditable)) return false;
  if (field.isContentEditable) getSelection()?.selectAllChildren(field);
  else field.select?.();
  return true;
}

export function currentValue(element: Element): string {
  const field = element as HTMLInputElement;
  return field.isContentEditable ? (field.textContent ?? "") : (field.value ?? "");
}

function announce(element: Element): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** For dates, ranges and colours, whose pickers take no text. Returns whether the value stuck. */
export function setValue(element: Element, value: string): boolean {
  const field = element as HTMLInputElement;
  const before = field.value;
  field.focus({ preventScroll: true });
  field.value = value;
  if (field.value.toLowerCase() !== value.toLowerCase()) {
    field.value = before;
    return false;
  }
  announce(field);
  return true;
}

/** Picks an option of a plain select, whose open list is outside the page. */
export async function pickOption(element: Element, index: number): Promise<boolean | "undone"> {
  const select = element as HTMLSelectElement;
  const option = select.options[index];
  if (!option || option.matches(":disabled")) return false;
  select.focus({ preventScroll: true });
  if (option.selected) return true;
  option.selected = true;
  announce(select);
  await Promise.resolve(); // Frameworks put a controlled field back in a microtask.
  return option.selected || "undone";
}
