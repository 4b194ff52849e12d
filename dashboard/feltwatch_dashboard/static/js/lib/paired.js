// What a player's phone and the camera's both need: a screen that stays on, and words for what can go wrong.

import { $ } from "./dom.js";

const NO_CAMERA = /** @type {Record<string, string>} */ ({
  NotAllowedError: "Allow the camera for this page in the browser's settings, then reload.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app has the camera. This page carries on once it is free.",
});
const TRUSTED_MS = 7 * 24 * 3600_000 - 60_000; // for which Chrome remembers an accepted warning, less a minute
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

// A page cannot see why a request failed, so it notes when the certificate's warning was last accepted. If it loads
// more than a week after that, the warning has just been accepted again.
const isTrustOver = () => Date.now() - Number(localStorage.getItem("trusted-at")) > TRUSTED_MS;
if (isTrustOver()) localStorage.setItem("trusted-at", String(Date.now()));

/** Why the laptop may not be answering, and what to do. */
export const whyNoAnswer = () =>
  isTrustOver()
    ? "The browser repeats its warning once a week. Press Reload, and go past it."
    : "Check that this phone is on the laptop's Wi-Fi. Then press Reload, and go past any warning.";

addEventListener("click", stayAwake); // iOS sends one only from a control, such as the button that asks for it
$("reload").addEventListener("click", () => location.reload());
document.addEventListener("visibilitychange", stayAwake); // hiding the page gives the lock up
