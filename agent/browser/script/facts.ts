// What an element says about itself: its names, value and state.
import { wasPassword } from "./mask";
import { DOTS, withoutRemnant } from "./typed";

/** The same bits as page.Flags. */
export const Flag = {
  block: 1 << 0,
  spaced: 1 << 1,
  unseen: 1 << 2,
  pointer: 1 << 3,
  floating: 1 << 4,
  large: 1 << 5,
  disabled: 1 << 6,
  readOnly: 1 << 7,
  checked: 1 << 8,
  selected: 1 << 9,
  expanded: 1 << 10,
  collapsed: 1 << 11,
  focused: 1 << 12,
  editable: 1 << 13,
  secret: 1 << 14,
  busy: 1 << 15,
  modal: 1 << 16,
  fresh: 1 << 17,
  required: 1 << 18,
  invalid: 1 << 19,
  keyed: 1 << 20,
  mixed: 1 << 21,
  inert: 1 << 22,
  struck: 1 << 23,
  red: 1 << 24,
  bold: 1 << 25,
} as const;

/** The same fields as page.Facts. */
export interface Facts {
  role?: string;
  type?: string;
  label?: string;
  title?: string;
  placeholder?: string;
  value?: string;
  href?: string;
  options?: string[];
  complaint?: string;
  span?: number;
  level?: number;
  rowCount?: number;
  scrollTop?: number;
  scrollHeight?: number;
}

export interface Description {
  flags: number;
  hint: string;
  facts?: Facts;
}

const ARIA_FLAGS: Record<string, number> = {
  "aria-disabled": Flag.disabled,
  "aria-readonly": Flag.readOnly,
  "aria-checked": Flag.checked,
  "aria-pressed": Flag.checked,
  "aria-selected": Flag.selected,
  "aria-current": Flag.selected,
  "aria-expanded": Flag.expanded,
  "aria-busy": Flag.busy,
  "aria-modal": Flag.modal,
  "aria-required": Flag.required,
  "aria-invalid": Flag.invalid,
  "aria-autocomplete": Flag.keyed,
};
const HINTS = /^(id|class|name|autocomplete|data-(test|testid|test-id|cy|qa|icon))$/;
const CONTROLS = "input,select,textarea,script,style";

/** The words of a label, without those of the controls inside it. */
function wordsOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLImageElement) return ` ${node.alt} `;
  if (!(node instanceof Element) || node.matches(CONTROLS)) return " ";
  const children = node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : [...node.childNodes];
  return children.map(wordsOf).join("");
}

function labelledBy(element: Element, ids: string): string {
  const root = element.getRootNode() as Document;
  const labels = ids.split(/\s+/).map((id) => root.getElementById(id));
  return labels.map((label) => (label ? wordsOf(label) : "")).join(" ");
}

function readAttributes(element: Element, into: Description, facts: Facts): void {
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? "";
    const flag = ARIA_FLAGS[name];
    if (flag) {
      if (value === "mixed") into.flags |= Flag.mixed;
      else if (value && value !== "false") into.flags |= flag;
      else if (flag === Flag.expanded) into.flags |= Flag.collapsed;
    } else if (HINTS.test(name)) into.hint += ` ${value}`;
    else if (name === "role" || name === "title" || name === "placeholder") facts[name] = value;
    else if (name === "aria-label" || name === "alt") facts.label ||= value;
    else if (name === "aria-labelledby") facts.label = labelledBy(element, value).trim() || facts.label;
    else if (name === "aria-placeholder" || name === "data-placeholder") facts.placeholder ??= value;
    else if (name === "data-tooltip" || name === "data-original-title") facts.title ||= value;
    else if (name === "aria-live" && value !== "off") into.hint += " aria-live";
    else if (name === "aria-valuenow") facts.value = value;
    else if (name === "aria-level") facts.level = Number(value) || 0;
    else if (name === "aria-rowcount") facts.rowCount = Number(value) || 0;
    else if (name === "colspan") facts.span = Number.parseInt(value, 10) || 1;
    else if (name === "onclick") into.flags |= Flag.pointer;
    else if (name === "contenteditable" && value !== "false") into.flags |= Flag.editable;
    else if (name.includes("mask") || name === "inputmode") into.flags |= Flag.keyed;
    else if (name === "src" || (name.endsWith("href") && element.localName === "use")) {
      into.hint += ` ${/([\w-]{1,40})(\.\w+)?(\?.*)?$/.exec(value.startsWith("data:") ? "" : value)?.[1] ?? ""}`;
    }
  }
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function readField(field: Field, into: Description, facts: Facts, labels: Map<Element, Element[]>): void {
  const label = labels.get(field)?.map(wordsOf).join("\n");
  if (label?.trim()) facts.label = facts.label ? `${label}\n${facts.label}` : label;
  facts.type = field.type;
  facts.value = withoutRemnant(field, field.value);
  if (field.required) into.flags |= Flag.required;
  if (field.matches(":user-invalid")) facts.complaint = field.validationMessage;
  if (field instanceof HTMLSelectElement) {
    facts.options = [...field.options].map((option) => option.label);
    facts.value = [...field.selectedOptions].map((option) => option.label).join(", ");
    return;
  }
  if (field.readOnly) into.flags |= Flag.readOnly;
  if (field.maxLength === 1) into.flags |= Flag.keyed;
  if (!(field instanceof HTMLInputElement)) return;
  if (field.indeterminate && field.type === "checkbox") into.flags |= Flag.mixed;
  else if (field.checked) into.flags |= Flag.checked;
  if (field.type === "file") facts.value = [...(field.files ?? [])].map((file) => file.name).join(", ");
  if (wasPassword(field)) {
    into.flags |= Flag.secret;
    facts.value = field.value && DOTS;
  }
}

const NATIVE = new Set(["a", "button", "input", "textarea", "select", "option", "dialog", "summary", "svg"]);

export function describe(element: Element, tag: string, labels: Map<Element, Element[]>): Description {
  const description: Description = { flags: 0, hint: "" };
  if (!element.hasAttributes() && !NATIVE.has(tag)) return description;
  const facts: Facts = {};
  readAttributes(element, description, facts);
  if (tag === "input" || tag === "textarea" || tag === "select")
    readField(element as Field, description, facts, labels);
  else if (element instanceof HTMLAnchorElement && element.hasAttribute("href")) {
    // "#" and scripts lead nowhere in particular, so two such links are not links to one place.
    facts.href = /^(#?$|javascript:)/.test(element.getAttribute("href") ?? "") ? "#" : element.href;
  } else if (element instanceof HTMLButtonElement && element.form) facts.type = element.type;
  else if (tag === "dialog" && element.matches(":modal")) description.flags |= Flag.modal;
  else if (tag === "summary") description.flags |= element.matches("[open] > *") ? Flag.expanded : Flag.collapsed;
  else if (element instanceof HTMLImageElement && element.complete && !element.naturalWidth)
    description.flags |= Flag.invalid;
  else if (tag === "option" && (element as HTMLOptionElement).selected) description.flags |= Flag.selected;
  else if (tag === "svg") facts.title ||= element.querySelector(":scope > title")?.textContent ?? undefined;
  if (NATIVE.has(tag) && element.matches(":disabled")) description.flags |= Flag.disabled;
  for (const _ in facts) description.facts = facts;
  return description;
}
