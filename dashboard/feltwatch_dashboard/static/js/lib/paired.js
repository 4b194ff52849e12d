// What every paired phone's page needs: its proof, a screen that stays on, and words for a camera that will not start.

import { proof } from "./api.js";
import { $ } from "./dom.js";

const NO_CAMERA = /** @type {Record<string, string>} */ ({
  NotAllowedError: "Allow the camera for this page in the browser's settings, then reload.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app has the camera. This page carries on once it is free.",
});
const TRUSTED_MS = 7 * 24 * 3600_000 - 60_000; // for which Chrome remembers its warning, less the time to load this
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

// A page cannot see why a request failed. But one that loads after a week has just been let past the warning again.
const isTrustOver = () => Date.now() - Number(localStorage.getItem("trusted-at")) > TRUSTED_MS;
if (isTrustOver()) localStorage.setItem("trusted-at", String(Date.now()));

/** Why the laptop may not be answering, and what to do. */
export const whySilent = () =>
  isTrustOver()
    ? "After a week the browser wants its warning passed again. Press Reload, and go past it."
    : "Still trying. If Feltwatch is running and both are on one Wi-Fi, press Reload, and go past any warning.";

const sender = localStorage.getItem("sender") ?? crypto.randomUUID();
localStorage.setItem("sender", sender);
Object.assign(proof, { "Phone-Key": encodeURIComponent(location.hash.slice(1)), "Phone-Sender": sender });
addEventListener("hashchange", () => location.reload()); // a new code, scanned into the same tab
addEventListener("click", stayAwake); // iOS sends one only from a control, such as the button that asks for it
$("reload").addEventListener("click", () => location.reload());
document.addEventListener("visibilitychange", stayAwake); // hiding the page gives the lock up
