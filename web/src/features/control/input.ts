// A viewer's own events as commands.
import type { Command } from "@/features/live/messages";
import { onApple } from "@/ui/keys";

const SHIFT = 8;
const LINE_PIXELS = 40;
const LONGEST_TURN = 10_000;

type Held = Pick<KeyboardEvent, "altKey" | "ctrlKey" | "metaKey" | "shiftKey">;

const within = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** On a Mac, ⌘ stands for the robot's Ctrl. */
export function modifiersOf({ altKey, ctrlKey, metaKey, shiftKey }: Held): number {
  const control = ctrlKey || (onApple && metaKey);
  return (altKey ? 1 : 0) + (control ? 2 : 0) + (metaKey && !onApple ? 4 : 0) + (shiftKey ? SHIFT : 0);
}

/** Where an event is, in fractions of the picture. */
export function placeOf(event: MouseEvent, picture: Element) {
  const box = picture.getBoundingClientRect();
  return {
    x: within((event.clientX - box.left) / box.width, 0, 1),
    y: within((event.clientY - box.top) / box.height, 0, 1),
    modifiers: modifiersOf(event),
  };
}

export function wheelOf(event: WheelEvent, picture: Element): Command {
  const unit = [1, LINE_PIXELS, picture.clientHeight][event.deltaMode] ?? 1;
  const turn = (delta: number) => within(delta * unit, -LONGEST_TURN, LONGEST_TURN);
  return { do: "wheel", ...placeOf(event, picture), dx: turn(event.deltaX), dy: turn(event.deltaY) };
}

/** Whether the viewer's own browser must have the key, to compose or to paste a text. */
export function makesText(event: KeyboardEvent): boolean {
  const pastes =
    event.ctrlKey || event.metaKey
      ? event.key.toLowerCase() === "v" || (event.code === "KeyV" && !/^[a-z]$/i.test(event.key))
      : event.shiftKey && event.key === "Insert";
  // 229 is the only sign of the key that starts or ends a composition.
  return (
    event.isComposing ||
    event.keyCode === 229 ||
    ["Dead", "Unidentified"].includes(event.key) ||
    (pastes && !event.altKey)
  );
}

export function keyOf(event: KeyboardEvent): Command {
  // AltGr, and Option on a Mac, only choose the character.
  const chosen =
    [...event.key].length === 1 &&
    (event.getModifierState("AltGraph") || (onApple && !event.metaKey && !event.ctrlKey));
  const key = onApple && event.key === "Meta" ? "Control" : event.key;
  return { do: "key_down", key, code: event.code, modifiers: modifiersOf(event) & (chosen ? SHIFT : ~0) };
}
