// Paints over secrets before the page is drawn, without changing its DOM.
// Secrets come as fingerprints, so that no frame's process is handed a value.
import { fields, onChange } from "./changes";
import { roots } from "./tree";

/** A length and the rolling hash of secret.Value.Fingerprints. */
export type Fingerprint = [number, number];

const BASE = 0x01000193;
const GREY = "#777";

let fingerprints: Fingerprint[] = [];
let scheduled = false;
let sheet: CSSStyleSheet | undefined;
const passwords = new WeakSet<Element>();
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

function secretRanges(root: Node): Range[] {
  const found = occurrences(fold(root.textContent ?? ""));
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let start = 0; found.length && walker.nextNode(); ) {
    const node = walker.currentNode as Text;
    const end = start + fold(node.data).length;
    for (const [from, to] of found) {
      if (from >= end || to <= start) continue;
      const range = new Range();
      range.setStart(node, from > start ? unfold(node.data, from - start) : 0);
      range.setEnd(node, to < end ? unfold(node.data, to - start - 1) + 1 : node.length);
      ranges.push(range);
    }
    start = end;
  }
  return ranges;
}

function showsSecret(field: HTMLInputElement): boolean {
  if (field.type === "password" || field.type === "hidden") return false;
  if (field.value && wasPassword(field)) return true;
  const choices = field instanceof HTMLSelectElement ? field.textContent : "";
  return occurrences(fold(`${field.value}${field.placeholder ?? ""}${choices}`)).length > 0;
}

export function applyMasks(): void {
  scheduled = false;
  const exposed = new Set<Element>(fields().filter(showsSecret));
  const ranges: Range[] = [];
  for (const root of fingerprints.length ? roots() : []) {
    const found = secretRanges(root === document ? (document.body ?? document) : root);
    if (!found.length) continue;
    ranges.push(...found);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      const hidden = "color: transparent; fill: transparent; stroke: none; text-shadow: none";
      sheet.replaceSync(`::highlight(testhand) { background-color: ${GREY}; ${hidden} }`);
    }
    // Slotted text is styled in its own tree, and a selection is drawn above highlights.
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    for (const range of found) {
      const parent = range.startContainer.parentElement;
      if (parent && getSelection()?.isCollapsed === false && getSelection()?.containsNode(range.startContainer, true)) {
        exposed.add(parent);
      }
    }
  }
  if (ranges.length) CSS.highlights.set("testhand", new Highlight(...ranges));
  else CSS.highlights.delete("testhand");

  for (const [element, cover] of covers) {
    if (exposed.delete(element) && cover.playState !== "idle") continue;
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
  for (const { attributeName, target } of records) {
    revealed ||= attributeName === "type" && passwords.has(target as Element);
  }
  if (scheduled || !(revealed || fingerprints.length)) return;
  scheduled = true;
  requestAnimationFrame(applyMasks);
});

export function hide(more: Fingerprint[]): void {
  fingerprints = [...fingerprints, ...more];
}
