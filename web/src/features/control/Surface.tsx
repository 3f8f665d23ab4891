import { type KeyboardEvent, type MouseEvent, type RefObject, useEffect, useId, useRef } from "react";
import type { Command } from "@/features/live/messages";
import classes from "./control.module.css";
import { keyOf, makesText, modifiersOf, placeOf, wheelOf } from "./input";

interface Props {
  send(command: Command): void;
  /** Keys go by a text area, since input methods and pasting work only in one. */
  keyboard: RefObject<HTMLTextAreaElement | null>;
  /** A click only points, and the page gets none. */
  pointing: boolean;
  /** A sheet has the keyboard. */
  covered: boolean;
  onLeave(): void;
}

/** Lies over the picture, and sends the mouse and the keyboard to the run's page. */
export function Surface({ send, keyboard, pointing, covered, onLeave }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  const held = useRef(new Map<string, Command>()).current;
  const hint = useId();

  useEffect(() => {
    const picture = surface.current;
    const stop = new AbortController();
    const turn = (event: WheelEvent) => {
      event.preventDefault();
      send(wheelOf(event, picture as Element));
    };
    // React's own listener is passive, and would let this page scroll too.
    picture?.addEventListener("wheel", turn, { passive: false, signal: stop.signal });
    return () => stop.abort();
  }, [send]);

  useEffect(() => {
    if (!covered && !pointing) keyboard.current?.focus({ preventScroll: true });
  }, [covered, pointing, keyboard]);

  const mouse = (verb: "move" | "down" | "up") => (event: MouseEvent) => {
    event.preventDefault();
    const place = placeOf(event.nativeEvent, event.currentTarget);
    if (pointing) {
      if (verb === "down") send({ do: "point", ...place });
    } else if (verb === "move") send({ do: verb, ...place });
    else if (event.button <= 2) {
      keyboard.current?.focus({ preventScroll: true });
      send({ do: verb, ...place, button: event.button, clicks: Math.min(event.detail, 3) });
    }
  };

  const release = (code: string, modifiers = 0) => {
    const key = held.get(code);
    if (held.delete(code)) send({ ...key, do: "key_up", modifiers });
  };
  const releaseAll = () => {
    for (const code of held.keys()) release(code);
  };

  const keyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (makesText(event.nativeEvent)) return;
    event.preventDefault();
    if (event.key === "Escape" && event.shiftKey) return onLeave();
    const command = keyOf(event.nativeEvent);
    held.set(event.code, command);
    send(command);
  };

  const sendText = (field: HTMLTextAreaElement) => {
    if (field.value) send({ do: "text", text: field.value });
    field.value = "";
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the text area in it takes the keyboard
    <div
      ref={surface}
      className={classes.surface}
      data-pointing={pointing || undefined}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onMouseMove={mouse("move")}
      onMouseDown={mouse("down")}
      onMouseUp={mouse("up")}
      onContextMenu={(event) => event.preventDefault()}
    >
      <textarea
        // Escape is for the page, and not for a dialog around the picture.
        data-mantine-stop-propagation
        ref={keyboard}
        aria-label="Keyboard of the run's browser"
        aria-describedby={hint}
        autoCapitalize="off"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        disabled={pointing}
        onKeyDown={keyDown}
        // A Mac tells of no key that comes up while ⌘ is down.
        onKeyUp={(event) => (event.key === "Meta" ? releaseAll() : release(event.code, modifiersOf(event)))}
        onBlur={releaseAll}
        onInput={(event) => !event.nativeEvent.isComposing && sendText(event.currentTarget)}
        onCompositionEnd={(event) => sendText(event.currentTarget)}
      />
      <span id={hint} className={classes.hint}>
        {pointing ? "Click what proves it" : "Your keys go to this page. Shift+Esc leaves it."}
      </span>
    </div>
  );
}
