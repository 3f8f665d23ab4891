// Which of two elements is painted on top. Hit tests cannot say: they miss what is out of view or takes no clicks.
import { closest, holds, parentOf } from "./tree";

interface Layer {
  element: Element;
  z: number;
}

const STACKING = ["transform", "translate", "scale", "filter", "backdropFilter", "perspective", "clipPath"] as const;

function isItem(element: Element): boolean {
  const parent = parentOf(element);
  return !!parent && /flex|grid/.test(getComputedStyle(parent).display);
}

/** The stacking contexts around an element, outermost first, and then what is positioned inside the last. */
function layersOf(start: Element): Layer[] {
  const layers: Layer[] = [];
  for (
    let element: Element | null = start;
    element && element !== document.documentElement;
    element = parentOf(element)
  ) {
    if (element.matches(":modal,:popover-open")) return [{ element, z: Number.POSITIVE_INFINITY }, ...layers];
    const style = getComputedStyle(element);
    const positioned = style.position !== "static";
    const ordered = style.zIndex !== "auto" && (positioned || isItem(element));
    const stacks =
      /fixed|sticky/.test(style.position) ||
      style.opacity !== "1" ||
      style.isolation === "isolate" ||
      /transform|opacity/.test(style.willChange) ||
      /paint|layout|strict|content/.test(style.contain) ||
      STACKING.some((property) => style[property] !== "none");
    if (ordered || stacks || (positioned && !layers.length)) {
      layers.unshift({ element, z: ordered ? Number(style.zIndex) : 0 });
    }
  }
  return layers;
}

function follows(later: Element, earlier: Element): boolean {
  const position = earlier.compareDocumentPosition(later);
  return !!(position & Node.DOCUMENT_POSITION_FOLLOWING) && !(position & Node.DOCUMENT_POSITION_DISCONNECTED);
}

/** Whether the background of one element is painted after the text of another. */
export function paintedOver(cover: Element, text: Element): boolean {
  const [ours, theirs] = [layersOf(cover), layersOf(text)];
  let shared = 0;
  while (ours[shared] && ours[shared]?.element === theirs[shared]?.element) shared++;
  const [over, under] = [ours[shared], theirs[shared]];
  if (over && under) return over.z > under.z || (over.z === under.z && follows(over.element, under.element));
  if (over) return over.z >= 0;
  if (under) return under.z < 0;
  // In the flow all text lies on all backgrounds, but the items of a grid are painted one by one.
  const branch = closest(cover, (above) => holds(parentOf(above), text));
  return !!branch && isItem(branch) && !holds(text, cover) && follows(branch, text);
}
