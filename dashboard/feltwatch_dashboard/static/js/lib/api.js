// Talks to the server: polls for a page's state, and sends the dealer's actions. Every route is typed by api.d.ts.

import { $, h, isDealer, sentence, show, TABLE, TABLE_ROOT, toast } from "./dom.js";
import { localised } from "./money.js";

/** @import { Api, Command, Refusal, Standing } from "../api.d.ts" */

/** @typedef {Api["get"]} Answers */
/** @typedef {Record<string, string | number | boolean> | URLSearchParams} Values */
/** @typedef {Command["action"]} Action */
/** @typedef {{ [R in keyof Answers]: null extends Answers[R] ? R : never }[keyof Answers]} PolledRoute */
/** @typedef {Refusal & { status: number }} Refused */

const POLL_MS = 100; // quick enough that a tap on another screen seems instant
export const VIEWERS_POLL_MS = 300; // for phones, since a room has many
const POLL_TIMEOUT_MS = 5000; // after which Feltwatch is taken not to be answering
const PICTURE_TIMEOUT_MS = 3000; // after which the picture is hidden, so that an old one is not taken for live
const IDLE_PICTURE_MS = 300; // between tries while there is no picture
const TABLES_IN_WORDS = 4; // past which their links are only numbers, so that they fit on one line
let refresh = async () => {};
let isLeaving = false;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// crypto.randomUUID is missing from pages that come over plain HTTP, as a phone's do.
export const requestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Each action says what this page was showing, so that the server can refuse one that is out of date.
const page = requestId();
/** @type {{ latest: Command["seen"], shown: Command["seen"] }} */
const events = { latest: null, shown: null };

/** @param {unknown} body */
const asJson = (body) => ({
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

/** @type {Standing[]} the night's players, as last polled */
let players = [];

/**
 * A refusal may be about any currency, such as one that has only just been chosen.
 * @param {Refusal} refusal
 */
function reasonFor({ error }) {
  const names = players.map((player) => player.name);
  return localised(error, null, names);
}

function markAsShown() {
  events.shown = events.latest;
}

/**
 * A route's address. Values fill its `:names`, and the rest go in the query.
 * @param {string} route
 * @param {Values} values
 */
function addressOf(route, values) {
  const query = new URLSearchParams(
    values instanceof URLSearchParams ? values : Object.entries(values).map(([name, value]) => [name, String(value)]),
  );
  const path = route.replace(/:(\w+)/g, (_, name) => {
    const value = encodeURIComponent(query.get(name) ?? "");
    query.delete(name);
    return value;
  });
  const address = new URL(TABLE_ROOT + path, location.href);
  address.search = String(query);
  return address;
}

/**
 * Goes to another page, or loads this one again, because of what a poll was told. The polls stop, since each would
 * start the journey afresh, and a page that takes longer than a poll to come would never arrive.
 * @param {string} [address]
 */
export function leave(address) {
  isLeaving = true;
  if (address) location.replace(address);
  else location.reload();
}

/**
 * Asks for a view over and over. `onAnswer` is told after every poll whether it was answered, and of any refusal.
 * @template {PolledRoute} Route
 * @param {Route} route
 * @param {Values} values
 * @param {(state: NonNullable<Answers[Route]>) => void} onState
 * @param {(answered: boolean, refusal?: Refused) => void} onAnswer
 */
export async function poll(route, values, onState, onAnswer, everyMs = POLL_MS) {
  const address = addressOf(route, values);
  const once = async () => {
    if (isLeaving) return;
    let response;
    let state;
    try {
      response = await fetch(address, { signal: AbortSignal.timeout(POLL_TIMEOUT_MS) });
      state = await response.json();
    } catch {
      return onAnswer(false);
    }
    if (!response.ok) return onAnswer(false, { status: response.status, ...state });
    if (state) {
      address.searchParams.set("since", state.revision);
      events.latest = { seq: state.seq, page, session: state.session, number: state.hand?.number };
      players = state.ledger ?? [];
      onState(state);
    }
    if (!document.querySelector("dialog[open]")) markAsShown();
    onAnswer(true);
  };
  // One poll at a time, so that an old answer never lands on a newer one.
  let last = Promise.resolve();
  refresh = () => {
    last = last.then(once).catch(reportError);
    return last;
  };
  document.addEventListener("visibilitychange", refresh); // a hidden tab's timers are slowed
  for (;;) await Promise.all([refresh(), sleep(everyMs)]);
}

/**
 * This page at another table. One hand's page, and those that keep hands from opening, give the table's own screen.
 * @param {number} table
 */
function pageAt(table) {
  const path = location.pathname.slice(TABLE_ROOT.length);
  const page = /^\/(setup|tonight|hands)/.test(path) ? "/" : path + location.search;
  return location.origin + (table > 1 ? `/tables/${table}` : "") + page;
}

/**
 * Links to each table, once there are several.
 * @param {number[]} tables
 */
export function showTables(tables) {
  const links = document.getElementById("tables");
  if (!links || links.dataset.drawn === String(tables)) return;
  links.dataset.drawn = String(tables);
  /** @param {number} table */
  const link = (table) =>
    h(
      "a",
      { href: pageAt(table), "aria-current": table === TABLE && "true", "aria-label": `Table ${table}` },
      tables.length > TABLES_IN_WORDS && table !== TABLE ? table : `Table ${table}`,
    );
  show(links, tables.length > 1 && tables.map(link));
}

/**
 * Polls for a page built on base.html, and keeps its banners and its links to other tables up to date.
 * @template {PolledRoute} Route
 * @param {Route} route
 * @param {(state: NonNullable<Answers[Route]>) => void} onState
 * @param {Values} values
 */
export function follow(route, onState, values = {}) {
  /** @param {NonNullable<Answers[Route]>} state */
  const draw = (state) => {
    $("simulated").hidden = !("simulated" in state && state.simulated);
    if ("tables" in state) showTables(state.tables);
    onState(state);
  };
  return poll(
    route,
    values,
    draw,
    (answered, refusal) => {
      $("offline").hidden = answered || Boolean(refusal);
      // 403 means that this device's key has been changed, and 404 that its table has been closed.
      if (refusal?.status === 403) leave(`${TABLE_ROOT}/`);
      else if (refusal?.status === 404 && TABLE_ROOT) leave(pageAt(1));
      else if (refusal) toast(reasonFor(refusal));
    },
    isDealer ? POLL_MS : VIEWERS_POLL_MS,
  );
}

/**
 * Asks once. Resolves to null if Feltwatch refuses or does not answer.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Values} values
 * @param {(error: string, answered: boolean) => void} onFailure
 * @returns {Promise<Answers[Route] | null>}
 */
export async function ask(route, values = {}, onFailure = () => {}) {
  const response = await fetch(addressOf(route, values)).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (answer && response?.ok) return answer;
  onFailure(answer?.error ? reasonFor(answer) : "Feltwatch did not answer.", Boolean(answer));
  return null;
}

/**
 * Posts a file or JSON. Resolves to the answer, or to null once it has shown why there is none.
 * @template {keyof Api["posted"]} Route
 * @param {Route} route
 * @param {Values} values
 * @param {Route extends keyof Api["post"] ? Api["post"][Route] : Blob} body
 * @returns {Promise<Api["posted"][Route] | null>}
 */
export async function submit(route, values, body, onFailure = toast) {
  const isFile = body instanceof Blob;
  const content = isFile ? { body } : asJson(body);
  const response = await fetch(addressOf(route, values), { method: "POST", ...content }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (answer && response?.ok) return answer;
  if (answer) onFailure(isFile ? answer.error : sentence(reasonFor(answer)));
  else if (isFile) onFailure("Feltwatch did not answer, or the file is far too large.");
  else onFailure("Feltwatch did not answer. Check whether that went through once it is back.");
  return null;
}

/**
 * Posts something that will soon be posted again, so that a failure is not worth showing.
 * @template {keyof Api["post"]} Route
 * @param {Route} route
 * @param {Api["post"][Route]} body
 */
export async function postQuietly(route, body) {
  await fetch(TABLE_ROOT + route, { method: "POST", ...asJson(body) }).catch(() => {});
}

let sending = Promise.resolve(true);

// Resolves once the page shows the effect of whatever was last sent.
export const lastSend = () => sending;

/**
 * Changes something, and redraws the page. Resolves to whether it was carried out.
 * @template {keyof Api["post"]} Route
 * @param {Route} route
 * @param {Route extends keyof Api["post"] ? Api["post"][Route] : never} body
 */
export function post(route, body) {
  sending = submit(route, {}, body).then(async (answer) => {
    await refresh();
    markAsShown();
    return answer !== null;
  });
  return sending;
}

/**
 * Sends one of the dealer's actions. With no `hand`, it is for the one being played.
 * @param {Action} action
 * @param {number | null} hand
 */
export function act(action, hand = null, request = requestId()) {
  return post("/api/actions", { request, hand, seen: events.shown, action });
}

/**
 * Keeps an <img> showing the camera, one short request at a time. It pauses while its parent is hidden.
 * @param {HTMLImageElement} image
 * @param {string} address
 * @param {number} everyMs
 * @param {(hasPicture: boolean) => unknown} onPicture
 */
export async function followPicture(image, address, everyMs, onPicture = () => {}) {
  const url = new URL(TABLE_ROOT + address, location.href);
  for (;;) {
    if (!document.hidden && !image.parentElement?.hidden) {
      const response = await fetch(url, { signal: AbortSignal.timeout(PICTURE_TIMEOUT_MS) }).catch(() => null);
      const body = await response?.blob().catch(() => null);
      const old = image.src;
      if (body?.type === "image/jpeg") {
        image.src = URL.createObjectURL(body);
        url.searchParams.set("since", response?.headers.get("Frame") ?? "");
        await image.decode().catch(() => {});
        URL.revokeObjectURL(old);
      }
      image.hidden = !body || response?.status !== 200;
      await onPicture(!image.hidden);
    }
    await sleep(image.hidden ? Math.max(everyMs, IDLE_PICTURE_MS) : everyMs);
  }
}
