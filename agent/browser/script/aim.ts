// Finds the point at which real input reaches an element, and swallows input that lands elsewhere.
import { justRestyled, nextFrame, rewrittenSince } from "./changes";
import { movements } from "./settle";
import { closest, elementAt, focused, holds, parentOf, refOf } from "./tree";

export interface Aim {
  x: number;
  y: number;
  obstacle?: "stale" | "moving" | "unreachable" | "covered" | "unfocused";
  /** The ref of what covers the element. */
  cover?: number;
  scrolled?: boolean;
}

const CONTROL = "a[href],button,input,select,textarea,[role=button]";
const FIELD = "input,select,textarea";
const GUARDED = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];

export const blocked = (obstacle: Aim["obstacle"]): Aim => ({ x: 0, y: 0, obstacle });

/** Lists reuse their nodes, so an element is only the one that was chosen while its row reads the same. */
export function isStale(element: Element, seen: number): boolean {
  const row = element.closest("tr,li,[role=row],[role=listitem]");
  const parent = element.parentElement;
  const around = row ?? (parent && parent.childElementCount < 6 && parent !== document.body ? parent : element);
  return !element.isConnected || rewrittenSince(around, seen);
}

function labelsOf(element: Element): Element[] {
  return [...((element as HTMLInputElement).labels ?? [])];
}

function reaches(element: Element, hit: Element | null): boolean {
  if (holds(element, hit) || labelsOf(element).some((label) => holds(label, hit))) return true;
  // Styled fields and drawn text lie under a neighbour that takes their clicks.
  const field = element.matches(FIELD);
  const passive = !element.matches(CONTROL) && getComputedStyle(element).pointerEvents === "none";
  if (!hit || !(field || passive)) return false;
  const parent = parentOf(element);
  const home = passive ? closest(parent, (above) => getComputedStyle(above).pointerEvents !== "none") : parent;
  if (!home || home === document.body || !holds(home, hit) || (field && hit.matches(CONTROL))) return false;
  return !closest(hit, (above) => !holds(above, element) && getComputedStyle(above).position === "fixed");
}

function pointsOn(element: Element): [number, number][] {
  return [element, ...labelsOf(element)].flatMap((part) =>
    [...part.getClientRects()].flatMap((box): [number, number][] => {
      const left = Math.max(box.left, 0);
      const top = Math.max(box.top, 0);
      const width = Math.min(box.right, innerWidth) - left;
      const height = Math.min(box.bottom, innerHeight) - top;
      if (width <= 1 || height <= 1) return [];
      return [0.5, 0.15, 0.85].map((share) => [left + width * share, top + height / 2]);
    }),
  );
}

function tryPoints(element: Element): Aim {
  let cover: Element | null = null;
  for (const [x, y] of pointsOn(element)) {
    const hit = elementAt(x, y);
    if (reaches(element, hit)) return { x, y };
    cover ??= hit;
  }
  return cover ? { ...blocked("covered"), cover: refOf(cover) } : blocked("unreachable");
}

const placeOf = (element: Element) => JSON.stringify(element.getBoundingClientRect());

async function atRest(element: Element): Promise<boolean> {
  const carrying = movements().filter((movement) => holds(movement.element, element));
  await Promise.allSettled(carrying.map(({ animation }) => animation.finished));
  if (!closest(element, justRestyled)) return true;
  const before = placeOf(element);
  await nextFrame();
  return before === placeOf(element);
}

/** Scrolls only if needed, and then tries each alignment to get out from under sticky bars. */
export async function aim(element: Element, seen: number, mustRest: boolean): Promise<Aim> {
  if (mustRest && !(await atRest(element))) return blocked("moving");
  let result = tryPoints(element);
  const drawn = element.getClientRects().length ? element : (labelsOf(element)[0] ?? element);
  for (const block of ALIGNMENTS) {
    if (!result.obstacle) break;
    const before = placeOf(drawn);
    drawn.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    if (before === placeOf(drawn)) continue;
    await nextFrame();
    result = { ...tryPoints(element), scrolled: true };
  }
  return isStale(element, seen) ? blocked("stale") : result;
}

/** Turns a point inside a child frame into one in this document. */
export async function throughFrame(frame: Element, innerX: number, innerY: number): Promise<Aim> {
  const style = getComputedStyle(frame);
  const locate = (): Aim => {
    const box = frame.getBoundingClientRect();
    const x = box.left + frame.clientLeft + Number.parseFloat(style.paddingLeft) + innerX;
    const y = box.top + frame.clientTop + Number.parseFloat(style.paddingTop) + innerY;
    const hit = elementAt(x, y);
    return hit === frame ? { x, y } : { x, y, obstacle: hit ? "covered" : "unreachable", cover: hit ? refOf(hit) : 0 };
  };
  const first = locate();
  if (!first.obstacle) return first;
  frame.scrollIntoView({ block: "center", behavior: "instant" });
  if (locate().obstacle) scrollBy({ top: locate().y - innerHeight / 2, behavior: "instant" });
  await nextFrame();
  return { ...locate(), scrolled: true };
}

interface Guard {
  /** Null guards a document that the input should only pass through. */
  element: Element | null;
  seen: number;
  verdict?: "hit" | "missed";
}

let guard: Guard | undefined;

function judge(event: Event): void {
  if (!guard || !event.isTrusted) return;
  const { element, seen } = guard;
  if (event instanceof MouseEvent) {
    guard.verdict ??=
      element && !isStale(element, seen) && reaches(element, elementAt(event.clientX, event.clientY))
        ? "hit"
        : "missed";
  } else guard.verdict ??= element && (holds(element, focused()) || holds(focused(), element)) ? "hit" : "missed";
  if (guard.verdict === "hit") return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function listen(): void {
  for (const type of [...GUARDED, "beforeinput"]) addEventListener(type, judge, { capture: true });
}
listen();

export function arm(element: Element | null, seen: number): void {
  listen(); // document.open() drops listeners.
  guard = { element, seen };
}

/** Returns what became of the input since arm: "hit", "missed", or "" if none came here. */
export function disarm(): string {
  const verdict = guard?.verdict ?? "";
  guard = undefined;
  return verdict;
}
