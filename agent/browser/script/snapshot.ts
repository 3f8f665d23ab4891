// Writes the drawn tree as lines for page.Parse: "depth, text" or "depth, ref, tag, flags, box, hint, facts".
import { type Description, describe, Flag } from "./facts";
import { inked, look, pageSight, type Sight } from "./sight";
import { focused, parentOf, reachable, refOf, roots, shadowOf } from "./tree";
import { withoutRemnant } from "./typed";

const MAX_ELEMENTS = 200_000;
const MAX_DEPTH = 500;
const PLAIN_PROBES = 4;
const LEAVES = new Set(["select", "textarea", "iframe", "frame", "video", "audio", "canvas", "object"]);
const SILENT = new Set(["head", "script", "style", "noscript", "template", "defs", "title", "desc", "path", "symbol"]);
const EMPHASIS = new Set(["mark", "em", "b", "strong", "u"]);

const oneLine = (text: string) => text.replace(/\s+/g, " ");

/** A computed style is live, and making one costs as much as reading four of its values. */
const styles = new WeakMap<Element, CSSStyleDeclaration>();

function styleOf(element: Element): CSSStyleDeclaration {
  let style = styles.get(element);
  if (!style) {
    style = getComputedStyle(element);
    styles.set(element, style);
  }
  return style;
}

class Walk {
  readonly lines: string[] = [];
  complete = true;
  private count = 0;
  private readonly active = focused();
  private readonly labels = new Map<Element, Element[]>();
  private readonly plain = new Map<string, number>();
  private readonly spinning = new Set<Element | null>();

  /** With only set, the walk takes just those elements and the way down to them. Its values say which are fresh. */
  constructor(
    private readonly only?: Map<Element, boolean>,
    private readonly way?: Set<Element>,
  ) {
    if (only) return;
    for (const root of roots()) {
      for (const label of root.querySelectorAll("label")) {
        const control = label.control;
        if (control) this.labels.set(control, [...(this.labels.get(control) ?? []), label]);
      }
      for (const { effect } of root.getAnimations()) {
        if (effect?.getTiming().iterations === Number.POSITIVE_INFINITY) {
          this.spinning.add((effect as KeyframeEffect).target);
        }
      }
    }
  }

  element(element: Element, depth: number, outer: Sight, taken: boolean, outerPointer: boolean): void {
    const tag = element.localName;
    if (SILENT.has(tag)) return;
    if (++this.count > MAX_ELEMENTS || depth > MAX_DEPTH) {
      this.complete = false;
      return;
    }
    const whole = taken || (this.only?.has(element) ?? true);
    if (!whole && !this.way?.has(element)) return;
    const style = styleOf(element);
    const display = style.display;
    if (display === "none" && !this.operableWhileHidden(element)) return;

    const boxless = display === "contents";
    const box = (boxless ? (parentOf(element) ?? element) : element).getBoundingClientRect();
    const [inView, sight] = look(element, style, box, outer);
    const visible = style.visibility === "visible";
    const seen = inView && visible;
    const description = describe(element, tag, this.labels);
    const pointer = style.cursor === "pointer";
    if (pointer && !outerPointer) description.flags |= Flag.pointer;
    if ((tag === "a" || tag === "button") && isInert(style)) description.flags |= Flag.inert;
    if (!seen) description.flags |= Flag.unseen;
    else if (style.textDecorationLine.includes("through")) description.flags |= Flag.struck;
    if (element === this.active) description.flags |= Flag.focused;
    if (this.only?.get(element)) description.flags |= Flag.fresh;
    if (this.spinning.has(element) && /spin|load|busy/i.test(description.hint)) description.flags |= Flag.busy;
    if (sight !== outer) this.notePlacement(element, style, description);
    if (depth === 0) this.noteScroll(document.scrollingElement ?? element, description);
    description.flags |= flow(tag, display, style);

    const ref = refOf(element);
    if (!this.only) reachable.set(ref, element);
    const line = this.lines.push("") - 1;
    if ((!LEAVES.has(tag) || isListBox(element)) && style.contentVisibility !== "hidden") {
      // Text that spills out of a box with no size is still drawn.
      const spills = !seen && !sight.lost && sight.flow === outer.flow && !(box.width > 1 && box.height > 1);
      let readable: boolean | undefined;
      const text = (data: string, node?: Text) => {
        if (!whole || !data) return;
        if (!/\S/.test(data)) return void this.lines.push(`${depth + 1}\t `);
        if (!visible) return;
        if (readable === undefined) {
          const fontSize = Number.parseFloat(style.fontSize);
          readable = (seen || (spills && !!node && drawn(node, element, style, outer))) && inked(style, fontSize);
          if (fontSize >= 18) description.flags |= Flag.large;
          if (Number(style.fontWeight) >= 600) description.flags |= Flag.bold;
          if (isRed(style.color)) description.flags |= Flag.red;
        }
        const kept = data.includes("\n") && style.whiteSpace.startsWith("pre");
        const words = kept ? data.replace(/[^\S\n]+/g, " ").replaceAll("\n", "\r") : oneLine(data);
        this.lines.push(`${depth + 1}\t${words}${readable ? "" : "\t"}`);
      };
      const decorated = seen && this.mayBeDecorated(element, tag + description.hint);
      const before = decorated ? generated(element, "::before") : "";
      text(before);
      for (const child of childrenOf(element, tag)) {
        if (child.nodeType === Node.TEXT_NODE) text(withoutRemnant(child, (child as Text).data), child as Text);
        else if (child.nodeType === Node.ELEMENT_NODE) this.element(child as Element, depth + 1, sight, whole, pointer);
      }
      const after = decorated ? generated(element, "::after") : "";
      text(after);
      if (before || after) this.plain.set(tag + description.hint, 0);
    }
    const frame = tag === "iframe" || tag === "frame";
    const x = Math.round(box.x + (frame ? element.clientLeft + Number.parseFloat(style.paddingLeft) : 0));
    const y = Math.round(box.y + (frame ? element.clientTop + Number.parseFloat(style.paddingTop) : 0));
    const { flags, hint, facts } = description;
    const size = `${Math.round(box.width)}\t${Math.round(box.height)}`;
    const rest = `${hint && oneLine(hint)}\t${facts ? JSON.stringify(facts) : ""}`;
    this.lines[line] = `${depth}\t${ref}\t${tag}\t${flags}\t${x}\t${y}\t${size}\t${rest}`;
  }

  /** File inputs, and ticks that are drawn by their label, work without a box of their own. */
  private operableWhileHidden(element: Element): boolean {
    if (!(element instanceof HTMLInputElement)) return false;
    if (element.type === "file") return true;
    const tick = element.type === "checkbox" || element.type === "radio";
    return tick && (this.labels.get(element)?.some((label) => label.checkVisibility()) ?? false);
  }

  /** Asking for generated text is slow, so a kind of element that has shown none a few times is not asked again. */
  private mayBeDecorated(element: Element, kind: string): boolean {
    const probes = this.plain.get(kind) ?? 0;
    this.plain.set(kind, probes + 1);
    return probes < PLAIN_PROBES || (!element.firstChild && probes < 50 * PLAIN_PROBES);
  }

  private notePlacement(element: Element, style: CSSStyleDeclaration, description: Description): void {
    if (style.position === "fixed") description.flags |= Flag.floating;
    if (/auto|scroll/.test(style.overflowY)) this.noteScroll(element, description);
  }

  private noteScroll(element: Element, description: Description): void {
    if (element.scrollHeight <= element.clientHeight + 1) return;
    const scrollTop = Math.round(element.scrollTop);
    description.facts = { ...description.facts, scrollTop, scrollHeight: element.scrollHeight };
  }
}

function drawn(node: Text, parent: Element, style: CSSStyleDeclaration, outer: Sight): boolean {
  const range = new Range();
  range.selectNode(node);
  return look(parent, style, range.getBoundingClientRect(), outer)[0];
}

function isListBox(element: Element): boolean {
  return element instanceof HTMLSelectElement && (element.size > 1 || (element.multiple && element.size !== 1));
}

function isInert(style: CSSStyleDeclaration): boolean {
  return style.pointerEvents === "none" || style.getPropertyValue("interactivity") === "inert";
}

const reds = new Map<string, boolean>();

function isRed(colour: string): boolean {
  let red = reds.get(colour);
  if (red === undefined) {
    const [a = 0, b = 0, c = 0] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    red = colour.startsWith("oklch")
      ? b > 0.1 && (c < 50 || c > 350)
      : colour.startsWith("rgb") && a > 1.5 * Math.max(b, c, 60);
    reds.set(colour, red);
  }
  return red;
}

function flow(tag: string, display: string, style: CSSStyleDeclaration): number {
  if (tag === "br") return Flag.block;
  if (display === "contents") return 0;
  if (!display.startsWith("inline")) return Flag.block;
  if (display !== "inline") return Flag.spaced;
  if (EMPHASIS.has(tag)) return 0;
  return style.margin !== "0px" || style.padding !== "0px" ? Flag.spaced : 0;
}

function generated(element: Element, pseudo: string): string {
  const style = getComputedStyle(element, pseudo);
  const text = /^"((?:[^"\\]|\\.)+)"/.exec(style.content)?.[1];
  if (!text || style.display === "none" || style.opacity === "0" || style.visibility !== "visible") return "";
  // Icon fonts use private characters, which say nothing.
  return ` ${text.replace(/\p{Co}|\\a ?|\\/gu, "")} `;
}

export function childrenOf(element: Element, tag: string): Node[] {
  if (tag === "slot" && (element as HTMLSlotElement).assignedNodes().length) {
    return (element as HTMLSlotElement).assignedNodes();
  }
  if (tag === "details" && !element.hasAttribute("open")) return [...element.querySelectorAll(":scope > summary")];
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function run(walk: Walk): string {
  if (document.documentElement) walk.element(document.documentElement, 0, pageSight(), false, false);
  return walk.lines.join("\n");
}

export function wholePage(): { tree: string; complete: boolean } {
  reachable.clear();
  const walk = new Walk();
  return { tree: run(walk), complete: walk.complete };
}

/** The given elements in their places. */
export function excerpt(elements: Map<Element, boolean>): string {
  const way = new Set<Element>();
  for (const element of elements.keys()) {
    for (let above = parentOf(element); above && !way.has(above); above = parentOf(above)) way.add(above);
  }
  return run(new Walk(elements, way));
}
