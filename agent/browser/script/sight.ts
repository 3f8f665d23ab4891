// Whether a person could see an element, at most by scrolling.

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What an element hands down to its children. */
export interface Sight {
  /** Transparent or clipped away, with all that it holds. */
  lost: boolean;
  /** Where children in the flow can be seen, and where absolute ones can. */
  flow: Area;
  absolute: Area;
}

const FAR = 1e9;
const CLIPPED_AWAY = /^(inset\((50|100)%\)|circle\(0(px|%)[ )])/;

const cuts = (overflow: string) => overflow === "hidden" || overflow === "clip";

export function pageSight(): Sight {
  const root = getComputedStyle(document.documentElement);
  const scroller = root.overflow === "visible" && document.body ? getComputedStyle(document.body) : root;
  // Pages park closed drawers beyond a side that cannot be scrolled to. Both ways are locked only under a dialog.
  const walled = cuts(scroller.overflowX) && !cuts(scroller.overflowY);
  const left = root.direction === "rtl" && !walled ? -FAR : -scrollX;
  const page = { left, top: -scrollY, right: walled ? innerWidth : FAR, bottom: FAR };
  return { lost: false, flow: page, absolute: page };
}

export function overlaps(box: Area, area: Area): boolean {
  return (
    Math.min(box.right, area.right) - Math.max(box.left, area.left) > 1 &&
    Math.min(box.bottom, area.bottom) - Math.max(box.top, area.top) > 1
  );
}

function narrow(area: Area, box: Area, style: CSSStyleDeclaration): Area {
  const cutX = cuts(style.overflowX);
  const cutY = cuts(style.overflowY);
  const freeX = style.overflowX === "visible";
  const freeY = style.overflowY === "visible";
  return {
    left: cutX ? Math.max(area.left, box.left) : freeX ? area.left : -FAR,
    right: cutX ? Math.min(area.right, box.right) : freeX ? area.right : FAR,
    top: cutY ? Math.max(area.top, box.top) : freeY ? area.top : -FAR,
    bottom: cutY ? Math.min(area.bottom, box.bottom) : freeY ? area.bottom : FAR,
  };
}

const NOWHERE: Area = { left: 0, top: 0, right: 0, bottom: 0 };

/** Returns whether the element's own box can be seen, and what its children inherit. */
export function look(element: Element, style: CSSStyleDeclaration, box: DOMRect, outer: Sight): [boolean, Sight] {
  if (outer.lost) return [false, outer];
  const position = style.position;
  let area = outer.flow;
  let lost = Number(style.opacity) < 0.05 || CLIPPED_AWAY.test(style.clipPath) || style.filter.includes("opacity(0)");
  if (position === "absolute" || position === "fixed") {
    area = position === "fixed" ? { left: 0, top: 0, right: innerWidth, bottom: innerHeight } : outer.absolute;
    lost ||= /^rect\([01]px, [01]px/.test(style.clip);
  }
  if (lost) return [false, { ...outer, lost }];
  const seen = overlaps(box, area);
  const clips = style.overflow !== "visible" && element !== document.body && element !== document.documentElement;
  if (!clips && position === "static") return [seen, outer];
  const flow = clips && style.display !== "inline" ? (seen ? narrow(area, box, style) : NOWHERE) : area;
  return [seen, { lost, flow, absolute: position === "static" ? outer.absolute : flow }];
}

/** Whether the element's own text leaves ink where the element is. */
export function inked(style: CSSStyleDeclaration, fontSize: number): boolean {
  if (fontSize < 1 || Number.parseFloat(style.textIndent) < -500) return false;
  return !/^rgba.*, 0(\.0[0-4]\d*)?\)$/.test(style.webkitTextFillColor) || style.backgroundClip === "text";
}
