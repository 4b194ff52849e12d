// The page of a phone that is the camera. It sends one picture at a time, and carries on after any break.

import { $, byId, sentence } from "../lib/dom.js";
import { PhoneCamera } from "../lib/lens.js";
import { letItSleep, stayAwake, whyNoAnswer, whyNoCamera } from "../lib/paired.js";

const MOVING_MS = 125; // between pictures: as many as the laptop reads
const STILL_MS = 450; // the same while nothing moves, short of the half second that the laptop counts for a gap
const SETTLING_MS = 2500; // after a movement, for which the laptop still wants every picture
const TIMEOUT_MS = 4000; // for an answer
const RETRY_MS = 1000;
const WAITING_MS = 15; // for the camera's next frame
const WANTED = { facingMode: "environment", width: { ideal: 3840 }, height: { ideal: 2160 }, frameRate: { ideal: 15 } };

const sender = localStorage.getItem("sender") ?? crypto.randomUUID();
localStorage.setItem("sender", sender);
const proof = { "Phone-Key": encodeURIComponent(location.hash.slice(1)), "Phone-Sender": sender };
const camera = new PhoneCamera(byId("view", HTMLVideoElement), WANTED);
// The size is kept too, or after a reload the laptop would see it change twice.
const sending = {
  longest: Number(localStorage.getItem("longest") ?? Infinity),
  movedAt: 0,
  sentAt: -Infinity,
  spent: 0,
  count: 0,
};

/**
 * @param {"heard" | "waiting" | "stopped"} state
 * @param {string} headline
 * @param {string} detail
 */
function say(state, headline, detail) {
  $("status").dataset.state = state;
  if ($("headline").textContent !== headline) $("headline").textContent = headline; // or it is read out again
  $("detail").textContent = detail;
  $("reload").hidden = state === "heard";
}

/** Resolves to the milliseconds until the next step, or to null once the laptop has shut this phone out. */
async function send() {
  sending.sentAt = performance.now();
  const { jpeg, width, height, taken } = camera.take(sending.longest);
  const stamp = { taken, turn: screen.orientation.angle, spent: sending.spent };
  const query = new URLSearchParams(Object.entries(stamp).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`/picture?${query}`, {
    method: "POST",
    headers: { ...proof, "Content-Type": "image/jpeg" },
    body: jpeg,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  const spent = performance.now() - sending.sentAt;
  if (!response || !answer) {
    say("waiting", "The picture is not reaching the laptop", whyNoAnswer());
    return RETRY_MS;
  }
  if (!response.ok) {
    const shutOut = [403, 409].includes(response.status);
    const reason = `${sentence(answer.error)}.`;
    say(
      shutOut ? "stopped" : "waiting",
      shutOut ? "This phone is not the camera" : "The laptop refused a picture",
      reason,
    );
    return shutOut ? null : RETRY_MS;
  }
  Object.assign(sending, { longest: answer.longest, spent: spent / 1000 });
  localStorage.setItem("longest", answer.longest);
  const advice = "Prop it up where it sees the table, plug it in, and leave this page open.";
  say("heard", "The laptop has the picture", `${width} × ${height}. ${advice}`);
  return MOVING_MS - spent;
}

async function step() {
  if (document.hidden) return RETRY_MS / 4;
  if (camera.hasStalled) say("waiting", "The camera has stopped", "It is being started again.");
  const failure = await camera.keepOpen().catch((/** @type {Error} */ error) => error);
  if (failure) {
    say("waiting", "The camera will not start", whyNoCamera(failure));
    return failure.name === "NotAllowedError" && !sending.count ? null : RETRY_MS; // asking again would only nag
  }
  if (!camera.isFresh) return WAITING_MS;
  const now = performance.now();
  if (camera.hasChanged) sending.movedAt = now;
  const rest = STILL_MS - (now - sending.sentAt);
  if (now - sending.movedAt > SETTLING_MS && rest > 0) return Math.min(MOVING_MS, rest);
  if (!sending.count++) stayAwake();
  return send();
}

async function keepSending() {
  const wait = await step().catch((error) => {
    reportError(error);
    return RETRY_MS;
  });
  if (wait !== null) return setTimeout(keepSending, wait);
  camera.close();
  letItSleep();
}

addEventListener("hashchange", () => location.reload()); // a new code, scanned into the same tab
// Without the camera's key after the #, this is a player who opened the port's bare address.
if (location.hash) keepSending();
else location.replace("/seat");
