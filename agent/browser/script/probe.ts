// Runs in an isolated world of each frame. These functions are all that the Go side calls.
import { type Aim, aim, arm, blocked, disarm, throughFrame } from "./aim";
import { nextChange, nextFrame, version } from "./changes";
import { applyMasks, hide, maskEveryFrame, veil } from "./mask";
import { expectMessages } from "./messages";
import { obscured } from "./obscured";
import { fieldState, optionsOf, under } from "./remote";
import { settle } from "./settle";
import { wholePage } from "./snapshot";
import { reachable, refOf } from "./tree";
import { currentValue, focus, pickOption, selectContents, setValue } from "./values";

/** Makes a function of an element into one of its ref, with an answer for when the element is gone. */
function byRef<A extends unknown[], G, R>(gone: G, use: (element: Element, ...args: A) => R) {
  return (ref: number, ...args: A) => {
    const element = reachable.get(ref);
    return element?.isConnected ? use(element, ...args) : gone;
  };
}

const probe = {
  hide,
  veil,
  applyMasks,
  maskEveryFrame,
  obscured,
  refOf,
  under,
  version,
  disarm,
  nextFrame,
  async settle(...args: Parameters<typeof settle>) {
    const busy = await settle(...args);
    const current = version();
    applyMasks();
    return { busy, version: current };
  },
  async changed(seen: number, limit: number) {
    if (version() === seen) await nextChange(limit);
  },
  snapshot() {
    return { version: version(), title: document.title, width: innerWidth, height: innerHeight, ...wholePage() };
  },
  aim: byRef(blocked("stale"), async (element, seen: number, purpose: "point" | "press" | "type"): Promise<Aim> => {
    expectMessages();
    const result = await aim(element, seen, purpose !== "type");
    if (result.obstacle || purpose === "point") return result;
    if (purpose === "type" && !selectContents(element)) return blocked("unfocused");
    arm(element, seen);
    return result;
  }),
  throughFrame: byRef(blocked("stale"), async (frame, x: number, y: number, guarded: boolean) => {
    const result = await throughFrame(frame, x, y);
    if (guarded && !result.obstacle) arm(null, 0);
    return result;
  }),
  currentValue: byRef(null, currentValue),
  fieldState: byRef(null, fieldState),
  optionsOf: byRef([], optionsOf),
  focus: byRef(false, focus),
  setValue: byRef(false, setValue),
  pickOption: byRef(false, pickOption),
  element: byRef(null, (element) => element),
  scrollTo: byRef(undefined, (element, top: number) => {
    const scroller = element === document.documentElement ? window : element;
    scroller.scrollTo({ top, behavior: "instant" });
    return nextFrame();
  }),
  reveal: byRef(undefined, (element) => {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    return nextFrame();
  }),
};

Object.assign(globalThis, { probe });
