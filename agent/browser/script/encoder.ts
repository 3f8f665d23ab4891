// Runs in a helper browser, and turns JPEG pictures into one VP8 stream at a time.

let encoder: VideoEncoder | undefined;
let picture: ImageBitmap | undefined;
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

/** Forgets the last stream. */
function reset(): void {
  if (encoder?.state === "configured") encoder.close();
  picture?.close();
  encoder = picture = failure = undefined;
}

function begin(width: number, height: number, bitrate: number, framerate: number): void {
  reset();
  encoder = new VideoEncoder({
    output: (chunk) => (output = toBase64(chunk)),
    error: (error) => (failure = error),
  });
  encoder.configure({ codec: "vp8", width, height, bitrate, framerate, latencyMode: "realtime" });
}

/** With no jpeg, it encodes the last picture again. It returns nothing if the encoder drops the frame. */
async function encode(jpeg: string | null, timestamp: number, duration: number, keyFrame: boolean): Promise<string> {
  if (jpeg) {
    // By way of RGB, the stream gets the limited range that every VP8 player assumes.
    const next = await createImageBitmap(new Blob([fromBase64(jpeg)], { type: "image/jpeg" }));
    picture?.close();
    picture = next;
  }
  if (failure || !encoder || !picture) throw failure ?? new Error("there is nothing to encode");
  output = "";
  const frame = new VideoFrame(picture, { timestamp, duration, alpha: "discard" });
  encoder.encode(frame, { keyFrame });
  frame.close();
  await encoder.flush();
  return output;
}

Object.assign(globalThis, { bench: { begin, encode, reset } });
