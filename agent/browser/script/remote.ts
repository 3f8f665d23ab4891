// What a person's input is about to reach.
import { closest, elementAt, focused, holds, reachable, refOf } from "./tree";
import { currentValue } from "./values";

const isRead = (element: Element) => reachable.has(refOf(element));

/** The ref of the snapshot's element at a point, or 0. A label stands for its field. */
export function under(x: number, y: number): number {
  const hit = closest(elementAt(x, y), isRead);
  const owner = closest(hit, (element) => element.matches("label,a[href],button,input,select,textarea"));
  const field = owner instanceof HTMLLabelElement ? owner.control : null;
  const element = field && isRead(field) ? field : hit;
  return element ? refOf(element) : 0;
}

export function fieldState(element: Element) {
  return { focused: holds(element, focused()), value: currentValue(element) };
}

export function optionsOf(element: Element) {
  return [...(element as HTMLSelectElement).options].map((option) => ({
    label: option.label,
    selected: option.selected,
    disabled: option.matches(":disabled") || option.hidden,
  }));
}
