import type { Command, ControlState, FromViewer, RunState, ToViewer } from "./messages";
import { Peer } from "./peer";
import { Screen } from "./screen";

/** The server speaks every two seconds. */
const SILENCE_MS = 10_000;
/** The server keeps a controller's seat for this long. */
const GRACE_MS = 10_000;
const RECONNECT_MS = { first: 250, longest: 10_000 };
const REDIAL_MS = { first: 1000, longest: 60_000 };

export interface LiveState {
  /** Waiting is for the run to start. Fallback is live, by pictures, because WebRTC has failed. */
  phase: "connecting" | "waiting" | "live" | "fallback" | "ended";
  /** What last brought something to show, if anything has. */
  transport?: "pictures" | "video";
  /** The picture's width over its height. */
  shape: number;
  viewers: number;
  /** The name of the person in control, if there is one. */
  controller: string;
  inControl: boolean;
  mayControl: boolean;
  control?: ControlState;
  /** Why the server last refused a command. It is cleared by the next one that is not mere input. */
  refusal?: string;
}

/** Watches one run: by pictures at once, by WebRTC as soon as that plays, and by pictures again if it stops. */
export class LiveConnection {
  readonly screen = new Screen();
  state: LiveState = {
    phase: "connecting",
    shape: 16 / 9,
    viewers: 0,
    controller: "",
    inControl: false,
    mayControl: false,
  };
  peer?: Peer;

  private readonly listeners = new Set<() => void>();
  private socket?: WebSocket;
  private run?: RunState;
  private iceServers: RTCIceServer[] = [];
  private filming = false;
  private failedPeers = 0;
  private failedSockets = 0;
  private seatKeptUntil = 0;
  private silence?: ReturnType<typeof setTimeout>;
  /** Of the socket or, while that is open, of WebRTC. */
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly project: string,
    private readonly runId: string,
  ) {}

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  open() {
    const path = `/api/projects/${encodeURIComponent(this.project)}/runs/${encodeURIComponent(this.runId)}/live`;
    this.socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    this.socket.onclose = () => this.broke();
    this.socket.onmessage = ({ data }: MessageEvent<string | Blob>) => {
      this.expectWord();
      if (typeof data === "string") this.hear(JSON.parse(data));
      else this.show(data);
    };
    this.expectWord();
  }

  close() {
    this.hangUp();
    clearTimeout(this.silence);
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
    this.socket = undefined;
    this.filming = false;
  }

  readonly send = (command: Command) => {
    if (this.state.refusal && !["move", "up", "key_up"].includes(command.do)) this.publish({ refusal: undefined });
    if (!this.peer?.send(command)) this.say({ command });
  };

  private say(message: FromViewer) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private expectWord() {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.broke(), SILENCE_MS);
  }

  private broke() {
    if (this.run?.in_control) this.seatKeptUntil = performance.now() + GRACE_MS;
    this.close();
    this.run = undefined;
    this.retry = setTimeout(() => this.open(), backOff(RECONNECT_MS, this.failedSockets++));
    this.publish();
  }

  private hear({ welcome, state, answer, refusal }: ToViewer) {
    if (state) this.run = state;
    if (state?.ended) this.close();
    else if (welcome) this.welcomed(welcome.ice_servers ?? []);
    if (answer) this.peer?.answered(answer);
    this.publish(refusal ? { refusal } : {});
  }

  private welcomed(iceServers: RTCIceServer[]) {
    this.iceServers = iceServers;
    this.failedSockets = this.failedPeers = 0;
    if (performance.now() < this.seatKeptUntil) this.send({ do: "take" });
    this.seatKeptUntil = 0;
    this.dial();
  }

  private async show(jpeg: Blob) {
    this.filming = true;
    await this.screen.draw(jpeg).catch(() => undefined); // The next one may be whole.
    this.say({ next: true });
    const { width, height } = this.screen.canvas;
    this.publish({ shape: width / height, transport: this.peer?.playing ? "video" : "pictures" });
  }

  private dial() {
    try {
      this.peer = new Peer(this.screen.video, this.iceServers, {
        offer: (offer) => this.say({ offer }),
        filming: () => this.filming,
        failed: () => this.fallBack(),
        playing: () => {
          const { videoWidth, videoHeight } = this.screen.video;
          this.screen.showVideo();
          this.say({ pictures: false });
          this.publish({ shape: videoWidth / videoHeight, transport: "video" });
        },
      });
    } catch {
      this.failedPeers++; // This browser has WebRTC switched off.
    }
  }

  private fallBack() {
    this.hangUp();
    this.say({ pictures: true });
    this.retry = setTimeout(() => this.dial(), backOff(REDIAL_MS, this.failedPeers++));
    this.publish();
  }

  private hangUp() {
    clearTimeout(this.retry);
    this.screen.freeze();
    this.peer?.close();
    this.peer = undefined;
  }

  private phase(transport: LiveState["transport"]): LiveState["phase"] {
    if (this.run?.ended) return "ended";
    if (this.run && this.peer?.playing) return "live";
    if (this.run && this.filming && transport) return this.failedPeers ? "fallback" : "live";
    return this.run && !this.run.started ? "waiting" : "connecting";
  }

  private publish(change: Partial<LiveState> = {}) {
    const run = this.run?.ended ? undefined : this.run;
    const next: LiveState = {
      ...this.state,
      ...change,
      phase: this.phase(change.transport ?? this.state.transport),
      viewers: run?.viewers ?? 0,
      controller: run?.controller ?? "",
      inControl: run?.in_control ?? false,
      mayControl: run?.may_control ?? false,
      control: run?.control,
    };
    if (JSON.stringify(next) === JSON.stringify(this.state)) return;
    this.state = next;
    for (const listener of this.listeners) listener();
  }
}

function backOff({ first, longest }: typeof RECONNECT_MS, failures: number): number {
  return Math.min(first * 2 ** failures, longest) * (0.75 + Math.random() / 2);
}
