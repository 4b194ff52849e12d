// A phone's own camera: keeps it open, notices movement, and makes JPEGs.

import { present } from "./dom.js";

const QUALITY = 0.8;
const STALLED_MS = 3000; // with no new frame, after which the camera is opened again, as it must be after a phone call
const TURNING_MS = 1000; // for the picture to catch up with a turn of the screen
const THUMBNAIL = 128; // pixels a side of the copy that is watched for movement, in which a card is about 8 wide
const CHANGED_BY = 28; // grey levels, beyond a sensor's noise
const FEWEST_CHANGED = 8; // of the copy's values, three to a pixel

/** @param {CanvasRenderingContext2DSettings} settings */
const newCanvas = (settings) => present(document.createElement("canvas").getContext("2d", settings));

export class PhoneCamera {
  #full = newCanvas({});
  #small = newCanvas({ willReadFrequently: true });
  #lastSent = new Uint8ClampedArray();
  #frameAt = -Infinity;
  #takenAt = -Infinity;
  #turnedAt = -Infinity;
  #watching = 0;

  /**
   * @param {HTMLVideoElement} video
   * @param {MediaTrackConstraints} wanted
   */
  constructor(video, wanted) {
    this.wanted = wanted;
    this.video = video;
    screen.orientation.addEventListener("change", () => {
      this.#turnedAt = performance.now();
    });
  }

  get #tracks() {
    return this.video.srcObject instanceof MediaStream ? this.video.srcObject.getTracks() : [];
  }

  /** Whether it was open, and has stopped giving frames. */
  get hasStalled() {
    const overdue = performance.now() - this.#frameAt > STALLED_MS;
    return this.#tracks.some((track) => overdue || track.readyState === "ended");
  }

  /** Opens the camera unless it is giving frames. Rejects as `getUserMedia` does. */
  async keepOpen() {
    for (const track of this.#tracks.filter(({ enabled }) => !enabled)) {
      track.enabled = true;
      this.#frameAt = this.#takenAt = performance.now();
      this.video.play().catch(() => {});
    }
    if (this.#tracks.length && !this.hasStalled) return;
    this.close();
    this.video.srcObject = await navigator.mediaDevices.getUserMedia({ video: this.wanted });
    this.#frameAt = this.#takenAt = performance.now();
    const watch = () => {
      this.#watching = this.video.requestVideoFrameCallback(() => {
        if (this.#tracks.every((track) => !track.muted)) this.#frameAt = performance.now(); // a muted one is black
        watch();
      });
    };
    watch();
    this.video.play().catch(() => {}); // one that does not play has stalled, and is opened again
  }

  /** Blacks it out, but keeps hold of it: iOS asks again for a camera that has been closed for a minute. */
  pause() {
    for (const track of this.#tracks) track.enabled = false;
  }

  close() {
    this.video.cancelVideoFrameCallback(this.#watching);
    for (const track of this.#tracks) track.stop();
    this.video.srcObject = null;
  }

  /** Whether there is a frame that has not been taken. A camera that has stalled is never passed off as live. */
  get isFresh() {
    return (
      this.video.videoWidth > 0 && this.#frameAt > this.#takenAt && performance.now() - this.#turnedAt > TURNING_MS
    );
  }

  #thumbnail() {
    this.#small.drawImage(this.video, 0, 0, THUMBNAIL, THUMBNAIL);
    return this.#small.getImageData(0, 0, THUMBNAIL, THUMBNAIL).data;
  }

  /** Whether the picture differs from the last one taken. */
  get hasChanged() {
    const changed = this.#thumbnail().filter((value, n) => Math.abs(value - this.#lastSent[n]) > CHANGED_BY);
    return changed.length >= FEWEST_CHANGED;
  }

  /**
   * The frame as a JPEG, with its size, and when it came in seconds.
   * @param {number} longest pixels along its longer side, at most
   */
  take(longest) {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, longest / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((side) => Math.round(side * scale));
    const { canvas } = this.#full;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#full.imageSmoothingQuality = "high";
    this.#full.drawImage(this.video, 0, 0, width, height);
    [this.#lastSent, this.#takenAt] = [this.#thumbnail(), this.#frameAt];
    // toBlob would wait for an idle moment, which a page that plays video may not have for seconds.
    const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    const jpeg = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) jpeg[n] = text.charCodeAt(n);
    return { jpeg, width, height, taken: (performance.timeOrigin + this.#frameAt) / 1000 };
  }
}
