// The tree as it is drawn: through shadow roots and slots, with a stable number for each element.
import { channel, MARKER, MARKER_PLACED } from "./channel";

type Root = Document | ShadowRoot;

const shadows = new WeakMap<Element, ShadowRoot>();
const known = new Set<WeakRef<ShadowRoot>>();
const rootListeners: ((root: Root) => void)[] = [];

function adopt(root: ShadowRoot): ShadowRoot {
  shadows.set(root.host, root);
  known.add(new WeakRef(root));
  for (const listener of rootListeners) listener(root);
  return root;
}

let marker: Node | undefined;
channel.addEventListener(MARKER, (event) => {
  marker = (event as FocusEvent).relatedTarget as Node;
});
channel.addEventListener(MARKER_PLACED, () => {
  if (marker?.parentNode instanceof ShadowRoot) adopt(marker.parentNode);
});

// A popup or frame that starts blank keeps its window for the next document, and this script does not run again.
let present = document;
function noticeDocument(): void {
  if (present === document) return;
  present = document;
  for (const listener of rootListeners) listener(document);
}
for (const type of ["pagereveal", "readystatechange"]) addEventListener(type, noticeDocument, { capture: true });

/** Calls listener for the document, for any that replaces it, and for each shadow root that comes. */
export function onRoot(listener: (root: Root) => void): void {
  rootListeners.push(listener);
  listener(document);
}

export function roots(): Root[] {
  const all: Root[] = [document];
  for (const weak of known) {
    const root = weak.deref();
    if (!root) known.delete(weak);
    else if (root.isConnected) all.push(root);
  }
  return all;
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return shadows.get(element) ?? (element.shadowRoot ? adopt(element.shadowRoot) : undefined);
}

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // assignedSlot is null for a closed root.
  for (const slot of shadows.get(parent)?.querySelectorAll("slot") ?? []) {
    if (slot.assignedNodes().includes(node)) return slot;
  }
  return parent;
}

export function closest(start: Element | null, test: (element: Element) => boolean): Element | null {
  let element = start;
  while (element && !test(element)) element = parentOf(element);
  return element;
}

export function holds(outer: Element | null, inner: Element | null): boolean {
  return closest(inner, (element) => element === outer) !== null;
}

function descend(pick: (root: Root) => Element | null): Element | null {
  let element = pick(document);
  while (element) {
    const root = shadowOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) break;
    element = inner;
  }
  return element;
}

export function elementAt(x: number, y: number): Element | null {
  const element = descend((root) => root.elementFromPoint(x, y));
  // Bare text in a slot answers with the host, though the click lands on what surrounds the slot.
  const root = element && shadowOf(element);
  return root?.elementsFromPoint(x, y).find((inner) => inner.getRootNode() === root) ?? element;
}

export function focused(): Element | null {
  return descend((root) => root.activeElement);
}

const numbers = new WeakMap<Element, number>();
let lastNumber = 0;

export function refOf(element: Element): number {
  let ref = numbers.get(element);
  if (!ref) {
    ref = ++lastNumber;
    numbers.set(element, ref);
  }
  return ref;
}

/** The elements of the latest whole snapshot, by ref. */
export const reachable = new Map<number, Element>();
