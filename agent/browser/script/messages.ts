// Reports short texts as they appear: a toast may be gone before anyone looks.
import { onChange } from "./changes";
import { movements } from "./settle";
import { excerpt } from "./snapshot";
import { shadowOf } from "./tree";

declare const testhandAppeared: (tree: string) => void;

const MAX_CANDIDATES = 40;
const MAX_LENGTH = 600;
const MAX_REPORTS_PER_ELEMENT = 4;
const MESSAGE = "[role=alert],[role=status],[aria-live],[class*=toast],[class*=error],[class*=notif],[class*=snack]";

/** Each candidate, and whether its text was written just now rather than restyled. */
let candidates = new Map<Element, boolean>();
let reports = new WeakMap<Element, number>();
let scheduled = false;

function consider(node: Node | null, fresh: boolean): void {
  const element = node instanceof Element ? node : node instanceof ShadowRoot ? node.host : node?.parentElement;
  if (!element || (reports.get(element) ?? 0) >= MAX_REPORTS_PER_ELEMENT) return;
  if (candidates.size >= MAX_CANDIDATES && !element.matches(MESSAGE)) return;
  candidates.set(element, fresh || (candidates.get(element) ?? false));
}

function isShort(element: Element): boolean {
  if (!element.isConnected || element.childElementCount > 20 || element === document.body) return false;
  const length = `${element.textContent}${shadowOf(element)?.textContent ?? ""}`.trim().length;
  return length > 0 && length < MAX_LENGTH;
}

function report(): void {
  scheduled = false;
  const shown = new Map<Element, boolean>();
  const fadingIn = new Map<Element, boolean>();
  let moving: Element[] | undefined;
  for (const [element, fresh] of candidates) {
    if (!isShort(element) || !element.checkVisibility()) continue;
    moving ??= movements().map((movement) => movement.element);
    if (moving.some((other) => other.contains(element) || element.contains(other))) fadingIn.set(element, fresh);
    else reports.set(element, (reports.get(element) ?? 0) + 1);
    shown.set(element, fresh);
  }
  candidates = fadingIn;
  const tree = shown.size ? excerpt(shown) : "";
  if (tree) testhandAppeared(tree);
  // A few looks during a fade are enough, and each costs a report.
  if (candidates.size) setTimeout(schedule, 50);
}

function schedule(): void {
  if (scheduled || !candidates.size) return;
  scheduled = true;
  requestAnimationFrame(report);
}

onChange((records) => {
  for (const record of records) {
    if (record.type !== "childList") consider(record.target, record.type === "characterData");
    for (const node of record.addedNodes) consider(node, true);
  }
  schedule();
});

/** New input may show the same message again. */
export function expectMessages(): void {
  reports = new WeakMap();
}
