// Finds text that is laid out and still cannot be read. That is too slow to ask of a whole page,
// so it is asked of what a check rests on. Where the answer is not plain, the text counts as shown.
import { paintedOver } from "./layers";
import { type Area, overlaps } from "./sight";
import { childrenOf } from "./snapshot";
import { closest, elementAt, holds, parentOf, reachable, refOf } from "./tree";

/** The same fields as page.Exhibit, as refs. */
interface Exhibit {
  element: number;
  covers: number[];
  others: number[];
}

/** How far apart, out of 255, two colours may be and look the same. */
const SAME_COLOUR = 8;
const PICTURES = "img,svg,video,canvas,iframe,object,embed";
const UPRIGHT = /^(none|matrix\([^,]+, 0, 0, .*)$/;

function alphaOf(colour: string): number {
  return Number(/(?:^rgba.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1);
}

function sameColour(a: string, b: string): boolean {
  const [ours, theirs] = [a, b].map((colour) => /^rgba?\((\d+), (\d+), (\d+)/.exec(colour)?.slice(1).map(Number));
  return ours && theirs ? ours.every((part, i) => Math.abs(part - (theirs[i] ?? 0)) <= SAME_COLOUR) : a === b;
}

function contains(outer: Area, inner: Area): boolean {
  // A line's box is taller than its letters.
  const slack = Math.min((inner.bottom - inner.top) / 6, 4);
  const across = outer.left <= inner.left + 1 && outer.right >= inner.right - 1;
  return across && outer.top <= inner.top + slack && outer.bottom >= inner.bottom - slack;
}

function cut(area: Area, by: Area): Area {
  const [left, top] = [Math.max(area.left, by.left), Math.max(area.top, by.top)];
  return { left, top, right: Math.min(area.right, by.right), bottom: Math.min(area.bottom, by.bottom) };
}

const hasPosition = (pattern: RegExp) => (element: Element) => pattern.test(getComputedStyle(element).position);
const isRoot = (element: Element) => element === document.documentElement || element === document.body;

/** All the places to which scrolling can bring a line while another element stays where it is. */
function range(line: Area, text: Element, other: Element): Area {
  const fixed = closest(text, hasPosition(/fixed/));
  const pinned = closest(other, (above) => !holds(above, text) && hasPosition(/fixed|sticky/)(above));
  let area = line;
  for (let at = parentOf(text); at && (!fixed || holds(fixed, at)); at = parentOf(at)) {
    const page = at === document.documentElement;
    if (!pinned && holds(at, other)) break;
    if (!page && !/auto|scroll/.test(getComputedStyle(at).overflow)) continue;
    const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } =
      (page && document.scrollingElement) || at;
    const { x, y } = page ? { x: 0, y: 0 } : at.getBoundingClientRect();
    const swept = {
      left: area.left - (scrollWidth - clientWidth - scrollLeft),
      right: area.right + Math.abs(scrollLeft),
      top: area.top - (scrollHeight - clientHeight - scrollTop),
      bottom: area.bottom + scrollTop,
    };
    area = cut(swept, { left: x, top: y, right: x + clientWidth, bottom: y + clientHeight });
  }
  return area;
}

/** The part of an element that nothing shows through, if it has one. */
function solidPart(cover: Element, text: Element): Area | undefined {
  const own = getComputedStyle(cover);
  if (alphaOf(own.backgroundColor) < 0.97 || own.backgroundClip !== "border-box") return;
  const boxes = cover.getClientRects();
  let area: Area | undefined = boxes.length === 1 ? boxes[0] : undefined;
  for (let at: Element | null = cover; area && at && !holds(at, text); at = parentOf(at)) {
    const style = getComputedStyle(at);
    const shaped = style.clipPath !== "none" || style.maskImage !== "none" || style.rotate !== "none";
    if (shaped || Number(style.opacity) < 0.97 || style.mixBlendMode !== "normal" || !UPRIGHT.test(style.transform))
      return;
    if (style.overflow !== "visible") area = cut(area, at.getBoundingClientRect());
  }
  return area;
}

function hides(cover: Element, line: Area, text: Element): boolean {
  const solid = solidPart(cover, text);
  if (!solid || !contains(solid, range(line, text, cover)) || !paintedOver(cover, text)) return false;
  // The browser has the last word where it can be asked.
  const hit = elementAt((line.left + line.right) / 2, (line.top + line.bottom) / 2);
  return hit !== text || getComputedStyle(cover).pointerEvents === "none";
}

/** Whether an element draws something whose colour cannot be told. */
function isPatterned(element: Element): boolean {
  const style = getComputedStyle(element);
  const effects = [style.backgroundImage, style.filter, style.backdropFilter, style.borderImageSource];
  if (effects.some((effect) => effect !== "none") || style.mixBlendMode !== "normal") return true;
  const generates = (pseudo: string) => {
    const { content, backgroundColor, backgroundImage } = getComputedStyle(element, pseudo);
    return content !== "none" && (alphaOf(backgroundColor) > 0 || backgroundImage !== "none");
  };
  return element.matches(PICTURES) || style.boxShadow.includes("inset") || ["::before", "::after"].some(generates);
}

/** The one colour that an element's ancestors put behind a line, or "". */
function backgroundOf(line: Area, text: Element): string {
  for (let at: Element | null = text; at; at = parentOf(at)) {
    const { backgroundColor, overflow } = getComputedStyle(at);
    if (alphaOf(backgroundColor) === 1) return isPatterned(at) || spills(line, at, overflow) ? "" : backgroundColor;
    if (alphaOf(backgroundColor) > 0 || isPatterned(at) || (overflow !== "visible" && spills(line, at, "visible")))
      return "";
  }
  const scheme = `${getComputedStyle(document.documentElement).colorScheme} ${document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content}`;
  return window === top && !scheme.includes("dark") ? "rgb(255, 255, 255)" : "";
}

function spills(line: Area, element: Element, overflow: string): boolean {
  return overflow === "visible" && !isRoot(element) && !contains(element.getBoundingClientRect(), line);
}

function blendsIn(lines: Area[], text: Element, neighbours: Element[]): boolean {
  const style = getComputedStyle(text);
  // The nearest background tells nearly all text apart, at the cost of a few reads.
  const behind = closest(text, (above) => alphaOf(getComputedStyle(above).backgroundColor) > 0);
  const colour = style.webkitTextFillColor;
  if (!sameColour(colour, behind ? getComputedStyle(behind).backgroundColor : "rgb(255, 255, 255)")) return false;
  if (!(text instanceof HTMLElement) || style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px")
    return false;
  const painted = neighbours.filter(
    (other) => alphaOf(getComputedStyle(other).backgroundColor) > 0 || isPatterned(other),
  );
  return lines.every(
    (line) =>
      sameColour(colour, backgroundOf(line, text)) &&
      !painted.some((other) => overlaps(other.getBoundingClientRect(), range(line, text, other))),
  );
}

function linesOf(element: Element): Area[] {
  // Emoji have colours of their own.
  const worded = (node: Node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data);
  return childrenOf(element, element.localName)
    .filter(worded)
    .flatMap((node) => {
      const text = new Range();
      text.selectNode(node);
      return [...text.getClientRects()].filter((line) => line.width > 1);
    });
}

/** Returns for each exhibit the ref of what covers it, its own if it has its background's colour, or else 0. */
export function obscured(exhibits: Exhibit[]): number[] {
  const elements = (refs: number[]) => refs.flatMap((ref) => reachable.get(ref) ?? []);
  return exhibits.map(({ element, covers, others }) => {
    const text = reachable.get(element);
    if (!text?.isConnected) return 0;
    const frame = text.matches("iframe,frame");
    const lines = frame ? [text.getBoundingClientRect()] : linesOf(text);
    if (!lines.length) return 0;
    const cover = elements(covers).find((other) => lines.every((line) => hides(other, line, text)));
    if (cover) return refOf(cover);
    return !frame && blendsIn(lines, text, elements([...covers, ...others])) ? element : 0;
  });
}
