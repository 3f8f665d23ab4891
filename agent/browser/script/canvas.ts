// Runs in the page's own world: text on a canvas can be masked only before it is drawn.
import { channel, DRAW_INSTEAD, DRAWING, SECRETS_KNOWN } from "./channel";

function masked(text: string): string {
  let instead = text;
  const hear = (event: Event) => {
    instead = (event as CustomEvent<string>).detail;
  };
  channel.addEventListener(DRAW_INSTEAD, hear);
  channel.dispatchEvent(new CustomEvent(DRAWING, { detail: text }));
  channel.removeEventListener(DRAW_INSTEAD, hear);
  return instead;
}

function maskCanvases(): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of ["fillText", "strokeText"] as const) {
      prototype[name] = new Proxy(prototype[name], {
        apply: (native, context, [text, ...place]) => Reflect.apply(native, context, [masked(`${text}`), ...place]),
      });
    }
  }
}

channel.addEventListener(SECRETS_KNOWN, maskCanvases, { once: true });
