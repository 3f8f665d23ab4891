// Runs in the tests' viewer browser, on the web app's own connection. viewer_test.go calls these functions.
import { LiveConnection, type LiveState } from "../web/src/features/live/connection";
import type { Command } from "../web/src/features/live/messages";

declare class MediaStreamTrackProcessor {
  constructor(init: { track: MediaStreamTrack; maxBufferSize: number });
  readable: ReadableStream<VideoFrame>;
}

type Colour = [number, number, number];
/** How far a decoded colour may be from the page's. A wrong colour range is further. */
const TOLERANCE = 10;

let live: LiveConnection;
let opened = 0;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const next = (target: EventTarget, type: string) =>
  new Promise((resolve, reject) => {
    target.addEventListener(type, resolve, { once: true });
    target.addEventListener("error", () => reject(new Error(`an error came before ${type}`)), { once: true });
  });

/** The top left of a picture. The tests' pages have all that matters there. */
function pixels(source: CanvasImageSource, width: number, height: number): Uint8ClampedArray {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(source, 0, 0, width, height, 0, 0, width, height);
  return context?.getImageData(0, 0, width, height).data ?? new Uint8ClampedArray();
}

const corner = (source: CanvasImageSource) => [...pixels(source, 8, 8).subarray(-4, -1)] as Colour;
const alike = (a: Colour, b: Colour, within: number) => a.every((value, i) => Math.abs(value - (b[i] ?? 0)) <= within);
const surface = () => (live.screen.canvas.hidden ? live.screen.video : live.screen.canvas);
const drawn = () =>
  Promise.race([pause(50), new Promise((resolve) => live.screen.video.requestVideoFrameCallback(resolve))]);

/** What has been decoded: how many frames, how many with any red, and the brightness of the last one's pixels. */
class Inspection {
  frames = 0;
  red = 0;
  last: number[] = [];

  add(source: CanvasImageSource) {
    const data = pixels(source, 320, 200);
    let red = false;
    this.last = [];
    for (let i = 0; i < data.length; i += 4) {
      const [r = 0, g = 0, b = 0] = data.subarray(i, i + 3);
      red ||= r > g + 64 && r > b + 64;
      this.last.push(Math.round((r + g + b) / 3));
    }
    this.frames++;
    if (red) this.red++;
  }
}
const inspection = new Inspection();

async function received(): Promise<RTCInboundRtpStreamStats | undefined> {
  let found: RTCInboundRtpStreamStats | undefined;
  (await live.peer?.connection.getStats())?.forEach((report) => {
    if (report.type === "inbound-rtp") found = report;
  });
  return found;
}

const bench = {
  watch(project: string, run: string) {
    live?.close();
    live = new LiveConnection(project, run);
    document.body.replaceChildren(live.screen.video, live.screen.canvas);
    opened = performance.now();
    live.open();
  },
  leave: () => live.close(),
  send: (command: Command) => live.send(command),
  state: () => ({ ...live.state, corner: corner(surface()) }),
  /** Resolves at the first state after this one. */
  change: (seen: string) =>
    new Promise((resolve) => {
      const check = () => JSON.stringify(live.state) !== seen && resolve(JSON.stringify(live.state));
      if (check() === false) live.subscribe(check);
    }),
  /** The milliseconds from watch until a transport first showed something. */
  shownBy: (transports: LiveState["transport"][]) =>
    new Promise((resolve) => {
      const check = () => transports.includes(live.state.transport) && resolve(performance.now() - opened);
      if (check() === false) live.subscribe(check);
    }),
  /** Sends the commands, and returns the milliseconds until the picture's corner has that colour. */
  async untilColour(colour: Colour, commands: Command[] | null, within = TOLERANCE) {
    const start = performance.now();
    for (const command of commands ?? []) live.send(command);
    while (!alike(corner(surface()), colour, within)) await drawn();
    return performance.now() - start;
  },
  received,
  /** Looks at every frame that the present WebRTC track decodes, and every picture, from now on. */
  inspect() {
    const [track] = (live.screen.video.srcObject as MediaStream).getVideoTracks();
    if (!track) throw new Error("there is no track");
    const write = (frame: VideoFrame) => {
      inspection.add(frame);
      frame.close();
    };
    new MediaStreamTrackProcessor({ track, maxBufferSize: 100 }).readable.pipeTo(new WritableStream({ write }));
    const draw = live.screen.draw.bind(live.screen);
    live.screen.draw = (jpeg) => draw(jpeg).then(() => inspection.add(live.screen.canvas));
  },
  takeInspection() {
    const taken = { ...inspection };
    Object.assign(inspection, new Inspection());
    return taken;
  },
  /** Seeks to each time in a recording, and inspects what it shows. */
  async play(address: string, times: number[]) {
    const video = Object.assign(document.createElement("video"), { src: address, muted: true });
    await next(video, "loadeddata");
    const corners: Colour[] = [];
    for (const time of times) {
      video.currentTime = time;
      await next(video, "seeked");
      inspection.add(video);
      corners.push(corner(video));
    }
    return { seconds: Number.isFinite(video.duration) ? video.duration : -1, corners };
  },
  /** Plays a recording with no seeking, and returns its last corner. */
  async playThrough(address: string) {
    const video = Object.assign(document.createElement("video"), { src: address, muted: true });
    video.playbackRate = 4;
    await Promise.all([video.play(), next(video, "ended")]);
    return corner(video);
  },
  /** Opens a screen of the web app in a new tab, and closes that a frame after it has loaded. */
  async openScreen(address: string) {
    const tab = open(address) as Window;
    const has = (selector: string) => tab.document.querySelector(selector);
    while (!has("main h1") || has("[role=status][aria-label=Loading]")) await pause(4);
    await new Promise((resolve) => tab.requestAnimationFrame(resolve));
    if (/Not found|could not be loaded/.test(tab.document.body.textContent)) throw new Error("it did not load");
    tab.close();
  },
  /** In an HTML report, clicks the nth step, and tells where that takes the recording. */
  async clickStep(n: number) {
    while (document.readyState !== "complete") await pause(10);
    const video = document.querySelector("video");
    if (!video) throw new Error("the report has no video");
    document.querySelectorAll<HTMLElement>(".step > summary")[n]?.click();
    await next(video, "seeked");
    return { seconds: video.currentTime, corners: [corner(video)] };
  },
};

Object.assign(globalThis, { bench });
