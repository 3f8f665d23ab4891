// Runs in a helper browser, and turns JPEG pictures into one VP8 stream at a time.

let encoder: VideoEncoder | undefined;
let picture: VideoFrame | undefined;
let output = "";
let failure: Error | undefined;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function toBase64(chunk: EncodedVideoChunk): string {
  const bytes = new Uint8Array(chunk.byteLength);
  chunk.copyTo(bytes);
  let binary = "";
  for (let i = 0; i < bytes.length; i += 8192) binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(binary);
}

const LUMA = Uint8Array.from({ length: 256 }, (_, value) => Math.round(16 + (value * 219) / 255));
const CHROMA = Uint8Array.from({ length: 256 }, (_, value) => Math.round(128 + ((value - 128) * 224) / 255));
let planes = new Uint8Array();

function squeeze(table: Uint8Array, from: number, to: number): void {
  const values = planes;
  for (let i = from; i < to; i++) values[i] = table[values[i] as number] as number;
}

/** A JPEG's values fill their bytes, and every player takes VP8's to lie in the narrower range of television. */
async function decode(jpeg: string): Promise<VideoFrame> {
  const decoder = new ImageDecoder({ data: fromBase64(jpeg), type: "image/jpeg" });
  const { image } = await decoder.decode();
  decoder.close();
  const { format, displayWidth: codedWidth, displayHeight: codedHeight } = image;
  if (!format?.startsWith("I4")) return image;
  if (planes.length !== image.allocationSize()) planes = new Uint8Array(image.allocationSize());
  await image.copyTo(planes);
  image.close();
  squeeze(LUMA, 0, codedWidth * codedHeight);
  squeeze(CHROMA, codedWidth * codedHeight, planes.length);
  const colorSpace: VideoColorSpaceInit = { fullRange: false, matrix: "smpte170m" };
  return new VideoFrame(planes, { format, codedWidth, codedHeight, colorSpace, timestamp: 0 });
}

/** Forgets the last stream. */
function reset(): void {
  if (encoder?.state === "configured") encoder.close();
  picture?.close();
  encoder = picture = failure = undefined;
  planes = new Uint8Array();
}

function begin(width: number, height: number, bitrate: number, framerate: number): void {
  reset();
  encoder = new VideoEncoder({
    output: (chunk) => (output = toBase64(chunk)),
    error: (error) => (failure = error),
  });
  // A variable rate saves up on a still page, and spends it on one large, late frame.
  const manner = { latencyMode: "realtime", bitrateMode: "constant", contentHint: "text" } as const;
  encoder.configure({ codec: "vp8", width, height, bitrate, framerate, ...manner });
}

/** With no jpeg, it encodes the last picture again. It returns nothing if the encoder drops the frame. */
async function encode(jpeg: string | null, timestamp: number, duration: number, keyFrame: boolean): Promise<string> {
  if (jpeg) {
    const next = await decode(jpeg);
    picture?.close();
    picture = next;
  }
  if (failure || !encoder || !picture) throw failure ?? new Error("there is nothing to encode");
  output = "";
  const frame = new VideoFrame(picture, { timestamp, duration });
  encoder.encode(frame, { keyFrame });
  frame.close();
  await encoder.flush();
  return output;
}

Object.assign(globalThis, { bench: { begin, encode, reset } });
