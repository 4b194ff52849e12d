// What every paired phone's page needs: its proof, a screen that stays on, and words for a camera that will not start.

import { proof } from "./api.js";
import { $ } from "./dom.js";

const NO_CAMERA = /** @type {Record<string, string>} */ ({
  NotAllowedError: "Allow the camera for this page in the browser's settings, then reload.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app has the camera. This page carries on once it is free.",
});
/** @type {WakeLockSentinel | null} */
let awake = null;

/** @param {Error} failure */
export const whyNoCamera = (failure) => NO_CAMERA[failure.name] ?? failure.message;

export async function stayAwake() {
  if (document.hidden || (awake && !awake.released)) return;
  awake = await navigator.wakeLock.request("screen").catch(() => null);
  $("sleepy").hidden = Boolean(awake);
}

export const letItSleep = () => awake?.release();

const sender = localStorage.getItem("sender") ?? crypto.randomUUID();
localStorage.setItem("sender", sender);
Object.assign(proof, { "Phone-Key": encodeURIComponent(location.hash.slice(1)), "Phone-Sender": sender });
addEventListener("hashchange", () => location.reload()); // a new code, scanned into the same tab
addEventListener("click", stayAwake);
document.addEventListener("visibilitychange", stayAwake); // hiding the page gives the lock up
