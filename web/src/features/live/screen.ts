/** A picture this recent is the run's last, which is sharper and later than the video's last frame. */
const FINAL_MS = 5000;

/** The two surfaces on which a run is shown. The canvas lies over the video, and hides while that plays. */
export class Screen {
  readonly video = Object.assign(document.createElement("video"), { autoplay: true, muted: true, playsInline: true });
  readonly canvas = document.createElement("canvas");
  private drawnAt = Number.NEGATIVE_INFINITY;

  async draw(jpeg: Blob) {
    const picture = await createImageBitmap(jpeg);
    this.paint(picture, picture.width, picture.height);
    this.drawnAt = performance.now();
    picture.close();
  }

  showVideo() {
    this.canvas.hidden = true;
    this.drawnAt = Number.NEGATIVE_INFINITY;
  }

  /** Keeps what the video shows on the canvas, so that nothing goes black. */
  freeze() {
    const { video } = this;
    if (this.canvas.hidden && video.videoWidth && performance.now() - this.drawnAt > FINAL_MS) {
      this.paint(video, video.videoWidth, video.videoHeight);
    }
    this.canvas.hidden = false;
  }

  private paint(source: CanvasImageSource, width: number, height: number) {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { alpha: false })?.drawImage(source, 0, 0);
  }
}
