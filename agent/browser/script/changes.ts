// Counts what changes in the document, so that a reader can tell whether what it read still stands.
import { onRoot, roots } from "./tree";

const EVENTS = ["input", "change", "scroll", "focusin", "toggle", "transitionend", "animationend", "readystatechange"];

let count = 0;
let lastValues = "";
const restyled = new WeakMap<Node, number>();
const rewritten = new WeakMap<Node, number>();
const listeners: ((records: MutationRecord[]) => void)[] = [];
let wakers: (() => void)[] = [];

export function wake(): void {
  const waiting = wakers;
  wakers = [];
  for (const waker of waiting) waker();
}

/** Resolves at the next change or wake, or after limit. */
export function nextChange(limit: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limit);
    wakers.push(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** Resolves at the next frame. The timer is for frames out of sight, which are never drawn. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, 100);
  });
}

function note(records: MutationRecord[]): void {
  count++;
  for (const record of records) {
    if (record.attributeName === "style") restyled.set(record.target, performance.now());
    if (record.type === "attributes" || document.readyState === "loading") continue;
    for (let node: Node | null = record.target; node && rewritten.get(node) !== count; node = node.parentNode) {
      rewritten.set(node, count);
    }
  }
  for (const listener of listeners) listener(records);
  wake();
}

const observer = new MutationObserver(note);

export function observe(root: Node): void {
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

onRoot((root) => {
  // A record for each node that the parser adds would only slow the page down.
  if (root === document && document.readyState === "loading") {
    document.addEventListener("readystatechange", () => observe(root), { once: true });
  } else observe(root);
  for (const type of EVENTS) root.addEventListener(type, () => note([]), { capture: true, passive: true });
});

export function onChange(listener: (records: MutationRecord[]) => void): void {
  listeners.push(listener);
}

export function fields(): HTMLInputElement[] {
  return roots().flatMap((root) => [...root.querySelectorAll<HTMLInputElement>("input,textarea,select")]);
}

export function changeCount(): number {
  return count;
}

/** Like changeCount, and it also notices values that a script set, which fire no event. */
export function version(): number {
  const values = fields()
    .map((field) => (field.checked ? "\0" : field.value))
    .join("\n");
  if (values !== lastValues || document.readyState === "loading") note([]);
  lastValues = values;
  return count;
}

export function rewrittenSince(node: Node, seen: number): boolean {
  return (rewritten.get(node) ?? 0) > seen;
}

/** Whether a script may be moving the element about. */
export function justRestyled(element: Element): boolean {
  return performance.now() - (restyled.get(element) ?? Number.NEGATIVE_INFINITY) < 40;
}
