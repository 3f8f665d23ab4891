// Drives axe-core in the isolated world of a frame. It is loaded only by a step that audits.
import type Axe from "axe-core";

declare const axe: typeof Axe;
declare const probe: { refOf(element: Element): number };

const MAX_ELEMENTS = 10;
const MAX_TEXT = 160;
const TELLING = ["id", "class", "name", "type", "role", "href", "src"];

// With preload, axe would fetch style sheets and media by itself.
const options: Axe.RunOptions = { resultTypes: ["violations"], preload: false, selectors: false, ancestry: true };

/** Gives each text whole or not at all: a secret that was cut short could not be redacted. */
function describe(element: Element): string {
  const attributes = TELLING.map((name) => [name, element.getAttribute(name)] as const)
    .filter(([, value]) => value && value.length <= MAX_TEXT)
    .map(([name, value]) => ` ${name}="${value}"`);
  const text = element.matches("textarea, select") ? "" : (element.textContent ?? "").trim();
  return `<${element.localName}${attributes.join("")}>${text.length <= MAX_TEXT ? text : ""}`;
}

/** axe yields through timers with no delay, and no timer fires in a frame that may not run scripts. */
const timer = (then: () => void, delay?: number) =>
  delay ? setTimeout(then, delay) : void Promise.resolve().then(then);

Object.assign(probe, {
  /** Takes axe.min.js as the body of a function. */
  loadAxe(body: (setTimeout: typeof timer) => void) {
    body(timer);
    // Go carries the results between frames, so no message from the page is listened to.
    axe.configure({ allowedOrigins: [] });
    axe.utils.nodeSerializer.update({
      toSpec: (node) => ({ ...node.toJSON(), source: describe(node.element) }),
      mergeSpecs: (node, frame) => axe.utils.DqElement.mergeSpecs(node, frame),
    });
  },
  /** Audits this document, and lists the frames whose results must follow. Contexts and results are JSON. */
  async auditPart(json: string) {
    const context: Axe.ElementContext = json ? JSON.parse(json) : document;
    const frames = axe.utils.getFrameContexts(context, options).map(({ frameSelector, frameContext }) => {
      const element = axe.utils.shadowSelect(frameSelector);
      return { element: element ? probe.refOf(element) : -1, context: JSON.stringify(frameContext) };
    });
    return { frames, result: JSON.stringify(await axe.runPartial(context, options)) };
  },
  async auditFinish(parts: string[]) {
    const results = parts.map((part) => JSON.parse(part));
    const { violations } = await axe.finishRun(results, options);
    return violations.map(({ id, impact, help, helpUrl, nodes }) => ({
      rule: id,
      impact,
      help,
      help_url: helpUrl,
      advice: nodes[0]?.failureSummary,
      count: nodes.length,
      elements: nodes.slice(0, MAX_ELEMENTS).map(({ html, ancestry }) => ({
        markup: html,
        path: ancestry?.flat().join(" » "),
      })),
    }));
  },
});
