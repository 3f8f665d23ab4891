import type { Command, Description } from "./messages";

const CHECK_MS = 500;
/** How long WebRTC may take to bring a frame, counted from when there is one to bring. */
const CONNECT_MS = 6000;
/** A robot sends two frames a second even of a still page. */
const STALL_MS = 3000;

interface PeerEvents {
  offer(offer: Description): void;
  playing(): void;
  failed(): void;
  /** Whether the robot is filming, so that frames are due. */
  filming(): boolean;
}

let offers = 0;

/** One try at WebRTC. It fails as soon as frames stop coming, and is not used again. */
export class Peer {
  readonly connection: RTCPeerConnection;
  playing = false;
  private readonly number = ++offers;
  private readonly commands: RTCDataChannel;
  private readonly checks = setInterval(() => this.check().catch(this.fail), CHECK_MS);
  private decoded = 0;
  private decodedAt = performance.now();
  private closed = false;

  constructor(
    private readonly video: HTMLVideoElement,
    iceServers: RTCIceServer[],
    private readonly events: PeerEvents,
  ) {
    this.connection = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
    const { receiver } = this.connection.addTransceiver("video", { direction: "recvonly" });
    this.commands = this.connection.createDataChannel("commands");
    this.connection.onconnectionstatechange = () => this.connection.connectionState === "failed" && this.fail();
    video.onloadeddata = () => this.play();
    video.srcObject = new MediaStream([receiver.track]);
    this.offer().catch(this.fail);
  }

  /** The server only answers, so it needs none of our addresses, and the offer does not wait for them. */
  private async offer() {
    const offer = await this.connection.createOffer();
    if (this.closed) return;
    this.events.offer({ number: this.number, sdp: offer.sdp ?? "" });
    await this.connection.setLocalDescription(offer);
  }

  answered({ number, sdp }: Description) {
    if (number === this.number) this.connection.setRemoteDescription({ type: "answer", sdp }).catch(this.fail);
  }

  /** Reports whether the data channel took it. */
  send(command: Command): boolean {
    const open = this.playing && this.commands.readyState === "open";
    if (open) this.commands.send(JSON.stringify(command));
    return open;
  }

  close() {
    this.closed = true;
    clearInterval(this.checks);
    this.video.onloadeddata = null;
    this.connection.close();
  }

  private readonly fail = () => {
    if (!this.closed) this.events.failed();
  };

  private play() {
    if (this.playing || this.closed) return;
    this.playing = true;
    this.decodedAt = performance.now();
    this.events.playing();
  }

  private async check() {
    let decoded = 0;
    (await this.connection.getStats()).forEach((report) => {
      if (report.type === "inbound-rtp") decoded = report.framesDecoded ?? 0;
    });
    if (decoded > this.decoded || !(this.playing || this.events.filming())) this.decodedAt = performance.now();
    this.decoded = decoded;
    if (performance.now() - this.decodedAt > (this.playing ? STALL_MS : CONNECT_MS)) this.fail();
  }
}
