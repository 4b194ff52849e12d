// Talks to Feltwatch: follows a snapshot, and sends the dealer's actions.

import { $, toast } from "./dom.js";

const POLL_MS = 200;
let refresh = async () => {};

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function follow(address, onState) {
  let revision = "";
  const poll = async () => {
    const url = new URL(address, location);
    url.searchParams.set("since", revision);
    let state;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(5000) });
      state = response.status === 204 ? null : await response.json();
      $("offline").hidden = true;
    } catch {
      $("offline").hidden = false;
    }
    if (state?.error) return toast(state.error);
    if (!state) return;
    revision = state.revision;
    $("simulated").hidden = !state.simulated;
    onState(state);
  };
  // One poll at a time, so that an old answer never lands on a newer one.
  let last = Promise.resolve();
  refresh = () => (last = last.then(poll).catch(reportError));
  for (;;) {
    await refresh();
    await sleep(POLL_MS);
  }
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
    return response.ok;
  } catch {
    toast("Feltwatch did not answer. Check whether that went through once it is back.");
    return false;
  }
}

export const act = (action, hand = null, request = crypto.randomUUID()) => post("/api/actions", { request, hand, action });

// Keeps an <img> showing the camera, one short request at a time.
export async function followPicture(image, address, everyMs, onPicture = () => {}) {
  for (;;) {
    if (!document.hidden) {
      const response = await fetch(address).catch(() => null);
      const picture = response?.status === 200 && (await response.blob().catch(() => null));
      const old = image.src;
      if (picture) {
        image.src = URL.createObjectURL(picture);
        await image.decode().catch(() => {});
        URL.revokeObjectURL(old);
      }
      image.hidden = !picture;
      await onPicture(Boolean(picture));
    }
    await sleep(everyMs);
  }
}
