// While a person types a password, the page may repeat any part of it, which no fingerprint finds.

/** What each text and field said when they began, for as long as they type. */
let before: WeakMap<Node, string> | undefined;
let password = "";
/** The texts and fields that were left with a part of it: what they said, and that without the part. */
let remnants: WeakMap<Node, [string, string]> | undefined;

export const DOTS = "••••";
const WORD = /[^\s•*…:"“”]+/g;
/** These are in too many sentences to be taken for an echo. */
const COMMON = /^[aAI\d]$/;

export const isTyping = () => before !== undefined;

/** Whether a text may show some of a password that a person types, or has typed. */
export function veiled(node: Node, text: string): boolean {
  return (before !== undefined && (before.get(node) ?? "") !== text) || remnants?.get(node)?.[0] === text;
}

/** The text as a snapshot may have it. */
export function withoutRemnant(node: Node, text: string): string {
  const remnant = remnants?.get(node);
  return remnant?.[0] === text ? remnant[1] : text;
}

export function noteTyped(field: HTMLInputElement): void {
  if (before && field.value && before.get(field) !== field.value) password = field.value;
}

export function beginTyping(texts: [Node, string][]): void {
  before = new WeakMap(texts);
  password = "";
}

export function endTyping(texts: [Node, string][]): void {
  for (const [node, text] of password ? texts : []) {
    if (!veiled(node, text)) continue;
    const alone = !/\s/.test(text.trim());
    const rest = text.replace(WORD, (word) => (isPart(word.replace(/^\.+|\.+$/g, ""), alone) ? DOTS : word));
    if (rest === text) continue;
    remnants ??= new WeakMap();
    remnants.set(node, [text, rest]);
  }
  before = undefined;
  password = "";
}

function isPart(word: string, alone: boolean): boolean {
  if (!word || word === password || (COMMON.test(word) && !alone)) return false;
  return password.startsWith(word) || password.endsWith(word) || (alone && password.includes(word));
}
