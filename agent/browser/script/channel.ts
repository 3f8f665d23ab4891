// The page's own world and ours share no objects, but both hear events. The performance object
// carries them, because document.open() drops the listeners of the window and the document.

export const channel: EventTarget = performance;

/** Asks for pending work; the detail is a Patience. The answer is an ANSWER event, at once. */
export const ASK = "testhand:ask";
export const ANSWER = "testhand:answer";
export const WORK_ENDED = "testhand:work-ended";
/** A new shadow root, in two events: first a marker element, then word that it stands inside the root. */
export const MARKER = "testhand:marker";
export const MARKER_PLACED = "testhand:marker-placed";
/** From now on, each text for a canvas is announced as DRAWING. One with a secret is answered by DRAW_INSTEAD, at once. */
export const SECRETS_KNOWN = "testhand:secrets-known";
export const DRAWING = "testhand:drawing";
export const DRAW_INSTEAD = "testhand:draw-instead";

/** The names of browser.Patience. */
export type Patience = "ready" | "presented" | "settled" | "hovered" | "thorough";
