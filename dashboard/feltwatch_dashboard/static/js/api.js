// Talks to Feltwatch: follows a snapshot, and sends the dealer's actions.

import { $, toast } from "./dom.js";

const POLL_MS = 150;
let refresh = async () => {};

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// crypto.randomUUID is missing from pages that come over plain HTTP, as a phone's do.
export const requestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Actions say which event this page had shown, so that what another screen has just done is not done twice.
const page = requestId();
const events = { latest: null, shown: null };
const catchUp = () => (events.shown = events.latest);

// `onAnswer` hears after every poll whether it was answered, and any refusal.
export async function poll(address, onState, onAnswer) {
  let revision = "";
  const once = async () => {
    const url = new URL(address, location);
    url.searchParams.set("since", revision);
    let response, state;
    try {
      response = await fetch(url, { signal: AbortSignal.timeout(5000) });
      state = await response.json();
    } catch {
      return onAnswer(false);
    }
    if (!response.ok) return onAnswer(false, { status: response.status, ...state });
    if (state) {
      [revision, events.latest] = [state.revision, state.seq];
      onState(state);
    }
    if (!document.querySelector("dialog[open]")) catchUp();
    onAnswer(true);
  };
  // One poll at a time, so that an old answer never lands on a newer one.
  let last = Promise.resolve();
  refresh = () => (last = last.then(once).catch(reportError));
  document.addEventListener("visibilitychange", refresh); // a hidden tab's timers are slowed
  for (;;) await Promise.all([refresh(), sleep(POLL_MS)]);
}

export function follow(address, onState) {
  const draw = (state) => {
    $("simulated").hidden = !state.simulated;
    onState(state);
  };
  return poll(address, draw, (answered, refusal) => {
    $("offline").hidden = answered || Boolean(refusal);
    if (refusal?.status === 403) location.replace("/"); // its key has been changed
    else if (refusal) toast(refusal.error);
  });
}

// Resolves to null if Feltwatch does not answer.
export const ask = (address) => fetch(address).then((response) => response.json(), () => null);

let sending = Promise.resolve();

// Resolves once the page shows the effect of whatever was last sent.
export const settled = () => sending;

// Resolves to whether it was carried out; a refusal is shown with its reason.
export const post = (address, body) => (sending = send(address, body));

async function send(address, body) {
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(address, options);
    if (!response.ok) toast((await response.json()).error.replace(/^[a-z]/, (letter) => letter.toUpperCase()));
    await refresh();
    catchUp();
    return response.ok;
  } catch {
    toast("Feltwatch did not answer. Check whether that went through once it is back.");
    return false;
  }
}

export function act(action, hand = null, request = requestId()) {
  const seen = events.shown === null ? null : { seq: events.shown, page };
  return post("/api/actions", { request: `${page}:${request}`, hand, seen, action });
}

// Keeps an <img> showing the camera, one short request at a time. It rests while its parent is hidden.
export async function followPicture(image, address, everyMs, onPicture = () => {}) {
  const url = new URL(address, location);
  for (;;) {
    if (!document.hidden && !image.parentElement.hidden) {
      const response = await fetch(url, { signal: AbortSignal.timeout(3000) }).catch(() => null);
      const body = await response?.blob().catch(() => null);
      const old = image.src;
      if (body?.type === "image/jpeg") {
        image.src = URL.createObjectURL(body);
        url.searchParams.set("since", response.headers.get("Frame"));
        await image.decode().catch(() => {});
        URL.revokeObjectURL(old);
      }
      image.hidden = !body || response.status !== 200;
      await onPicture(!image.hidden);
    }
    await sleep(image.hidden ? Math.max(everyMs, 300) : everyMs);
  }
}
