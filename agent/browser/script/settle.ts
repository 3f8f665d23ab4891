// Waits for the work that is visible from inside the page. Requests are tracked outside it.
import { changeCount, nextChange, wake } from "./changes";
import { ANSWER, ASK, channel, type Patience, WORK_ENDED } from "./channel";
import { roots } from "./tree";

const IMAGE_GRACE_MS = 1500;
const LONGEST_ANIMATION_MS = 2000;
const LONGEST_CHURN_MS = 1000;
const PAINT_ONLY = /color|shadow|outline|background|fill|stroke|decoration|filter|offset|easing|composite/i;

let answer = "";
channel.addEventListener(ANSWER, (event) => {
  answer = (event as CustomEvent<string>).detail;
});
channel.addEventListener(WORK_ENDED, wake);

function pendingWork(patience: Patience): string {
  answer = "";
  channel.dispatchEvent(new CustomEvent(ASK, { detail: patience }));
  return answer;
}

/** The running animations that will end soon and that move, show or hide their element. */
export function movements(): { animation: Animation; element: Element }[] {
  return roots()
    .flatMap((root) => root.getAnimations())
    .flatMap((animation) => {
      const effect = animation.effect;
      if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) return [];
      if (effect.pseudoElement || Number(effect.getComputedTiming().endTime) > LONGEST_ANIMATION_MS) return [];
      const moves = effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => !PAINT_ONLY.test(key)));
      return moves ? [{ animation, element: effect.target }] : [];
    });
}

function stillLoading(): boolean {
  if (document.readyState === "complete") return false;
  const timing = performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;
  const parsedAt = timing?.domContentLoadedEventEnd;
  return !parsedAt || performance.now() - parsedAt < IMAGE_GRACE_MS;
}

function busyWith(patience: Patience): string {
  if (stillLoading()) return "loading";
  const work = pendingWork(patience);
  if (work || patience === "ready") return work;
  // Ripples, spinners and backdrops hold nothing to read.
  const moving = movements().find(({ element }) => element.textContent?.trim() || element.querySelector("slot,input"));
  moving?.animation.finished.then(wake, wake);
  return moving ? "an animation" : "";
}

function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

/** Resolves with "" once the page is at rest, or after limit with what it is busy with. */
export async function settle(patience: Patience, limit: number): Promise<string> {
  const start = performance.now();
  for (;;) {
    const before = changeCount();
    await nextTask();
    const busy = busyWith(patience);
    const elapsed = performance.now() - start;
    if (!busy && (before === changeCount() || elapsed > LONGEST_CHURN_MS)) return "";
    if (elapsed >= limit) return busy;
    if (busy) await nextChange(Math.min(limit - elapsed, 250));
  }
}
