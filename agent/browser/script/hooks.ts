// Runs in the page's own world, before its scripts: the only place that can see timers and closed shadow roots.
import "./canvas";
import { ANSWER, ASK, channel, MARKER, MARKER_PLACED, type Patience, WORK_ENDED } from "./channel";

const LONGEST_TIMER_MS = 1000;
const LAYOUT_TIMER_MS = 150;
const BRIEF_TIMER_MS = 50;
const LONGEST_CHAIN_MS = 2000;
const MICROTASK_HOPS = 8;
const HOVER_EVENT = /^(mouse|pointer)(over|enter|move|out|leave)$/;
const FORM_EVENT = /^(input|change|submit)$/;

type Cause = "load" | "input" | "hover" | "repeat";

interface Work {
  cause: Cause;
  /** The timer's delay, or -1 for an animation frame. */
  delay: number;
  chainStart: number;
  repeats: number;
  /** Set by a handler of input itself, or by the page's start-up. */
  direct: boolean;
}

const now = performance.now.bind(performance);
const pending = new Map<number, Work>();
let running: Work | undefined;
let hadInput = false;

function begin(delay: number): Work {
  if (!running) {
    const hover = HOVER_EVENT.test(window.event?.type ?? "");
    const starting =
      document.readyState !== "complete" || (window.event?.type === "load" && window.event.target === document);
    const direct = hadInput ? window.event instanceof UIEvent || FORM_EVENT.test(window.event?.type ?? "") : starting;
    return {
      cause: hover ? "hover" : hadInput ? "input" : "load",
      delay,
      chainStart: now(),
      repeats: 0,
      direct,
    };
  }
  const repeats = running.delay === delay ? running.repeats + 1 : 0;
  // A timer that has re-armed itself since the page loaded is a clock. What input started gets longer to finish.
  const clock = running.cause === "load" && repeats > (delay > BRIEF_TIMER_MS ? 0 : 3);
  const endless = clock || now() - running.chainStart > LONGEST_CHAIN_MS;
  return { cause: endless ? "repeat" : running.cause, delay, chainStart: running.chainStart, repeats, direct: false };
}

/** Keeps work current through the promise callbacks that it wakes, so that async loops count as chains. */
function leave(work: Work, hops: number): void {
  if (hops > 0) queueMicrotask(() => leave(work, hops - 1));
  else if (running === work) running = undefined;
}

function end(key: number): void {
  if (pending.delete(key)) channel.dispatchEvent(new Event(WORK_ENDED));
}

/** Wraps a scheduling function. Frames and timers are numbered apart, so sign keeps their keys apart. */
function track<F extends object>(schedule: F, sign: number, describe: (delay: number) => Work): F {
  return new Proxy(schedule, {
    apply(native, _self, [callback, ...rest]: unknown[]) {
      const call = native as (...args: unknown[]) => number;
      if (typeof callback !== "function") return call(callback, ...rest);
      const work = describe(Number(rest[0]) || 0);
      const id: number = call(
        (...args: unknown[]) => {
          running = work;
          try {
            callback.apply(window, args);
          } finally {
            leave(work, MICROTASK_HOPS);
            end(sign * id);
          }
        },
        ...rest,
      );
      if (work.cause !== "repeat" && work.delay <= LONGEST_TIMER_MS) pending.set(sign * id, work);
      return id;
    },
  });
}

function untrack<F extends object>(cancel: F, sign: number): F {
  return new Proxy(cancel, {
    apply(native, _self, [id]: unknown[]) {
      (native as (id: unknown) => void)(id);
      end(sign * Number(id));
    },
  });
}

window.setTimeout = track(window.setTimeout, 1, begin);
window.setInterval = track(window.setInterval, 1, (delay) => ({ ...begin(delay), cause: "repeat" }));
window.requestAnimationFrame = track(window.requestAnimationFrame, -1, () => begin(-1));
window.clearTimeout = untrack(window.clearTimeout, 1);
window.clearInterval = untrack(window.clearInterval, 1);
window.cancelAnimationFrame = untrack(window.cancelAnimationFrame, -1);

for (const type of ["pointerdown", "keydown", "input"]) {
  addEventListener(type, () => (hadInput = true), { capture: true, passive: true });
}

function matters({ cause, delay, direct, repeats }: Work, patience: Patience): boolean {
  if (cause === "hover") return patience === "hovered";
  switch (patience) {
    case "ready":
      // A start-up timer may be what makes the page's buttons work. Aiming waits for what is still moving.
      return (delay <= BRIEF_TIMER_MS && repeats < 2) || (cause === "load" && direct);
    case "presented":
      return direct || delay <= LAYOUT_TIMER_MS;
    case "thorough":
      return true;
    default:
      // Timers of a whole second that nothing set directly are housekeeping.
      return direct || delay < LONGEST_TIMER_MS;
  }
}

channel.addEventListener(ASK, (event) => {
  for (const work of pending.values()) {
    if (!matters(work, (event as CustomEvent<Patience>).detail)) continue;
    const detail = work.delay < 0 ? "an animation" : `a timer of ${work.delay} ms`;
    channel.dispatchEvent(new CustomEvent(ANSWER, { detail }));
    return;
  }
});

Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
  apply(native, host: Element, args: [ShadowRootInit]) {
    const root = native.apply(host, args);
    const marker = document.createElement("span");
    channel.dispatchEvent(new FocusEvent(MARKER, { relatedTarget: marker }));
    root.append(marker);
    channel.dispatchEvent(new Event(MARKER_PLACED));
    marker.remove();
    return root;
  },
});
