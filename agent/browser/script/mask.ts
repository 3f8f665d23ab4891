// Paints over secrets before the page is drawn, without changing its DOM.
// Secrets come as fingerprints, so that no frame's process is handed a value.
import { fields, observe, onChange } from "./changes";
import { channel, DRAW_INSTEAD, DRAWING, SECRETS_KNOWN } from "./channel";
import { onRoot, roots, shadowOf } from "./tree";
import { beginTyping, DOTS, endTyping, isTyping, noteTyped, veiled } from "./typed";

/** A length and the rolling hash of secret.Value.Fingerprints. */
export type Fingerprint = [number, number];

const BASE = 0x01000193;
const GREY = "#777";

let fingerprints: Fingerprint[] = [];
let scheduled = false;
/** From our last turn in a frame until its paint. A change that comes now cannot wait for the next frame. */
let painting = false;
let guarded: Promise<void> | undefined;
let textChanged = true;
let ranges: Range[] = [];
let sheet: CSSStyleSheet | undefined;
const passwords = new WeakSet<Element>();
let inspected = new WeakSet<Node>();
const carriers = new Map<Element, Animation[]>();
const covers = new Map<Element, Animation>();

export function wasPassword(field: HTMLInputElement): boolean {
  if (field.type === "password") passwords.add(field);
  return passwords.has(field);
}

const fold = (text: string) => text.replace(/\s+/g, "").toLowerCase();

/** The start and end of each secret in folded text. */
function occurrences(text: string): [number, number][] {
  const found: [number, number][] = [];
  for (const [length, wanted] of fingerprints) {
    let leaving = 1;
    for (let i = 0; i < length; i++) leaving = Math.imul(leaving, BASE);
    let hash = 0;
    for (let i = 0; i < text.length; i++) {
      hash = (Math.imul(hash, BASE) + text.charCodeAt(i)) | 0;
      if (i >= length) hash = (hash - Math.imul(text.charCodeAt(i - length), leaving)) | 0;
      if (hash === wanted && i >= length - 1) found.push([i + 1 - length, i + 1]);
    }
  }
  return found;
}

/** The place in data of the nth unit of its folded form. */
function unfold(data: string, n: number): number {
  let folded = 0;
  for (let i = 0; i < data.length; i++) {
    folded += fold(data.charAt(i)).length;
    if (folded > n) return i;
  }
  return data.length;
}

/** A style sheet can draw an attribute as generated text, as tooltips do. No highlight reaches that. */
function inspectAttributes(node: Node): void {
  if (inspected.has(node) || node.nodeType !== Node.ELEMENT_NODE) return;
  inspected.add(node);
  const element = node as Element;
  const names = element
    .getAttributeNames()
    .filter((name) => name.startsWith("data-") || name === "title" || name === "aria-label");
  const carries = names.some((name) => occurrences(fold(element.getAttribute(name) ?? "")).length);
  if (carries && !carriers.has(element)) carriers.set(element, []);
}

/** An animation takes only to generated text that is there already, so these are made anew each time. */
function hideGeneratedText(): void {
  for (const [element, old] of carriers) {
    for (const animation of old) animation.cancel();
    const blank = (pseudoElement: string) => element.animate({ opacity: [0, 0] }, { fill: "forwards", pseudoElement });
    carriers.set(element, ["::before", "::after"].map(blank));
  }
}

/** Scripts and styles can be most of a page's text, and are never drawn. */
function drawnTexts(root: Node, texts: Text[] = []): Text[] {
  for (let node = root.firstChild; node; node = node.nextSibling) {
    inspectAttributes(node);
    // Nothing announces a shadow root that the parser made.
    if (node.nodeType === Node.ELEMENT_NODE) shadowOf(node as Element);
    if (node.nodeType === Node.TEXT_NODE) texts.push(node as Text);
    else if (node.nodeName !== "SCRIPT" && node.nodeName !== "STYLE") drawnTexts(node, texts);
  }
  return texts;
}

function secretRanges(root: Node): Range[] {
  const texts = drawnTexts(root);
  const found = occurrences(fold(texts.map((text) => text.data).join("")));
  const parts: Range[] = [];
  for (const node of texts.filter((text) => veiled(text, text.data))) {
    const whole = new Range();
    whole.selectNodeContents(node);
    parts.push(whole);
  }
  let start = 0;
  for (const node of found.length ? texts : []) {
    const end = start + fold(node.data).length;
    for (const [from, to] of found) {
      if (from >= end || to <= start) continue;
      const range = new Range();
      range.setStart(node, from > start ? unfold(node.data, from - start) : 0);
      range.setEnd(node, to < end ? unfold(node.data, to - start - 1) + 1 : node.length);
      parts.push(range);
    }
    start = end;
  }
  return parts;
}

function showsSecret(field: HTMLInputElement): boolean {
  if (field.type === "hidden") return false;
  if (wasPassword(field)) noteTyped(field);
  if (wasPassword(field) && (field.type === "password" || field.value)) return field.type !== "password";
  if (veiled(field, field.value)) return true;
  const choices = field instanceof HTMLSelectElement ? field.textContent : "";
  return occurrences(fold(`${field.value}${field.placeholder ?? ""}${choices}`)).length > 0;
}

function highlight(): void {
  for (let searched = 0; textChanged && searched < roots().length; ) {
    searched = roots().length;
    ranges = roots().flatMap(secretRanges);
  }
  textChanged = document.readyState === "loading";
  if (!ranges.length) return void CSS.highlights.delete("testhand");
  if (!sheet) {
    sheet = new CSSStyleSheet();
    const hidden = "color: transparent; fill: transparent; stroke: none; text-shadow: none";
    sheet.replaceSync(`::highlight(testhand) { background-color: ${GREY}; ${hidden} }`);
  }
  for (const root of roots()) if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  CSS.highlights.set("testhand", new Highlight(...ranges));
}

/** A selection is drawn above highlights, so a selected secret loses its whole element. */
function selectedSecrets(): Element[] {
  const selection = getSelection();
  if (!ranges.length || !selection || selection.isCollapsed) return [];
  const nodes = ranges.map((range) => range.startContainer).filter((node) => selection.containsNode(node, true));
  return nodes.flatMap((node) => node.parentElement ?? []);
}

export function applyMasks(): void {
  scheduled = false;
  if (fingerprints.length || isTyping() || ranges.length) highlight();
  hideGeneratedText();
  const exposed = new Set<Element>([...fields().filter(showsSecret), ...selectedSecrets()]);
  for (const [element, cover] of covers) {
    if (cover.playState !== "idle" && exposed.delete(element)) continue;
    cover.cancel();
    covers.delete(element);
  }
  for (const element of exposed) {
    const blank = { backgroundColor: GREY, color: GREY, filter: "contrast(0)" };
    covers.set(element, element.animate([blank, blank], { fill: "forwards" }));
  }
}

onChange((records) => {
  let revealed = covers.size > 0;
  for (const { type, attributeName, target } of records) {
    textChanged ||= type !== "attributes";
    if (type === "attributes" && attributeName !== "class" && attributeName !== "style" && inspected.delete(target)) {
      inspectAttributes(target);
    }
    revealed ||= attributeName === "type" && passwords.has(target as Element);
  }
  if (painting) return applyMasks();
  if (guarded || scheduled || !(revealed || fingerprints.length || isTyping())) return;
  scheduled = true;
  requestAnimationFrame(applyMasks);
});

onRoot((root) => {
  if (root !== document) return;
  sheet = undefined;
  scheduled = false;
  textChanged = true;
});

export function hide(more: Fingerprint[]): void {
  fingerprints = [...fingerprints, ...more];
  inspected = new WeakSet();
  textChanged = true;
  channel.dispatchEvent(new Event(SECRETS_KNOWN));
}

channel.addEventListener(DRAWING, (event) => {
  const text = `${(event as CustomEvent<string>).detail}`;
  const found = occurrences(fold(text));
  if (!found.length) return;
  const from = unfold(text, Math.min(...found.map(([start]) => start)));
  const to = unfold(text, Math.max(...found.map(([, end]) => end)) - 1) + 1;
  channel.dispatchEvent(new CustomEvent(DRAW_INSTEAD, { detail: text.slice(0, from) + DOTS + text.slice(to) }));
});

/** Covers every text that changes from now on, whatever it says: covering only a letter or two would tell what they are. */
export function veil(on: boolean): void {
  const texts = () => roots().flatMap((root) => drawnTexts(root).map((text): [Node, string] => [text, text.data]));
  const values = () => fields().map((field): [Node, string] => [field, field.value]);
  for (const field of fields().filter(wasPassword)) noteTyped(field);
  (on ? beginTyping : endTyping)([...texts(), ...values()]);
  textChanged = true;
  applyMasks();
}

/** By the time that this many more frames have begun, the first one is on the screen. */
const PIPELINE_FRAMES = 3;
/** A frame that is out of sight is never drawn. */
const UNSEEN_MS = 500;

/**
 * Applies the masks before every paint from now on, as a film needs: a page that is still loading, and a
 * field whose value a script sets, change without a word. It resolves once the screen shows nothing older.
 */
export function maskEveryFrame(): Promise<void> {
  guarded ??= new Promise((resolve) => {
    // A size is reported after all of the page's animation frame callbacks.
    const lastTurn = new ResizeObserver(() => {
      lastTurn.disconnect();
      applyMasks();
      painting = true;
      setTimeout(() => (painting = false));
    });
    let frames = 0;
    const frame = () => {
      requestAnimationFrame(frame);
      if (document.documentElement) lastTurn.observe(document.documentElement);
      if (++frames > PIPELINE_FRAMES) resolve();
    };
    onRoot((root) => {
      if (root !== document) return;
      observe(document);
      requestAnimationFrame(frame);
      applyMasks();
    });
    if (window !== top) setTimeout(resolve, UNSEEN_MS);
  });
  return guarded;
}
