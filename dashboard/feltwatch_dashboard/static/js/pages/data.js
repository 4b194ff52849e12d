// The page that downloads everything, opens such a download, and brings back what one replaced.

import { confirmButton } from "../components/forms.js";
import { ask, sleep, submit } from "../lib/api.js";
import { $, button, buttonRow, byId, clock, day, h, quietText, sentence, show } from "../lib/dom.js";
import { listing } from "../lib/words.js";

/** @import { Arrival, Contents, DataView, Replaced } from "../api.d.ts" */

const CHUNK = 8_000_000; // bytes
const ASK_EVERY_MS = 250;
const REOPENS_WITHIN_MS = 60_000; // with a closing backup of years of nights
const chooser = byId("file", HTMLInputElement);
let opening = new AbortController();

/**
 * @param {number} count
 * @param {string} thing
 */
const counted = (count, thing) => `${count.toLocaleString()} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} bytes */
const size = (bytes) =>
  bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(Math.ceil(bytes / 1e8) / 10).toLocaleString()} GB`;

/** @param {string | null} iso */
const night = (iso) => (iso ? day(Date.parse(`${iso}T12:00`) / 1000) : "");

/** @param {number} seconds */
const moment = (seconds) => `${day(seconds)} at ${clock(seconds)}`;

/** @param {Contents} contents */
function summary({ nights, hands, pictures, decks, last_day }) {
  const parts = [
    nights ? counted(nights, "night") : "no nights",
    hands && counted(hands, "hand"),
    pictures && counted(pictures, "picture"),
    decks.length && counted(decks.length, "taught deck"),
  ];
  const list = listing(parts.flatMap((part) => part || []));
  return last_day ? `${list}, up to ${night(last_day)}` : list;
}

/** @param {string} [text] */
function say(text, isTrouble = false) {
  show($("outcome"), text && sentence(text));
  Object.assign($("outcome"), { hidden: !text, className: isTrouble ? "trouble" : "" });
  if (text) $("outcome").scrollIntoView({ block: "nearest" });
}

/**
 * Shows one step of opening a download in place of the page's choices. With nothing, the choices come back.
 * @param {import("../lib/dom.js").Children} content
 */
function showStep(...content) {
  show($("arrival"), content);
  $("arrival").hidden = !content.length;
  $("choices").hidden = content.length > 0;
}

/**
 * @param {string} title
 * @param {() => unknown} [stop]
 */
function showProgress(title, stop) {
  const bar = h("progress", { "aria-label": title });
  showStep(h("h3", {}, title), h("div", { class: "row" }, bar, stop && button("Stop", stop)));
  return bar;
}

/** @param {string} refusal */
function refuse(refusal) {
  say(`${sentence(refusal).replace(/\.?$/, ".")} Nothing on this laptop has changed.`, true);
  showStep();
}

/** @param {Arrival} arrival */
async function drop({ id }) {
  opening.abort();
  await submit("/api/data/arrivals/:arrival/decide", { arrival: id }, { do: "drop" }, () => {});
  showStep();
}

/**
 * Has other data put in place, and waits until Feltwatch has opened it.
 * @param {(onFailure: (error: string) => void) => Promise<unknown>} send
 * @param {(view: DataView) => boolean} isDone judges by what is then there, since the answer may be cut off
 */
async function putInPlace(send, isDone) {
  say();
  showProgress("Putting it in place…");
  let [refusal, view] = ["", /** @type {DataView | null} */ (null)];
  await send((error) => {
    refusal = error;
  });
  const overdue = setTimeout(() => $("offline").removeAttribute("hidden"), REOPENS_WITHIN_MS);
  while (!view || view.is_reopening) {
    await sleep(ASK_EVERY_MS);
    view = await ask("/api/data");
  }
  clearTimeout(overdue);
  $("offline").hidden = true;
  draw(view);
  if (refusal && !isDone(view)) refuse(refusal);
  else say(`Done. This laptop now has ${summary(view.here)}. Check the camera, and have each phone join again.`);
}

/** @param {[string, Contents][]} columns */
function comparison(columns) {
  /** @type {Record<string, (contents: Contents) => string | number>} */
  const rows = {
    Nights: ({ nights }) => nights,
    "First night": ({ first_day }) => night(first_day),
    "Last night": ({ last_day }) => night(last_day),
    Hands: ({ hands }) => hands,
    Pictures: ({ pictures }) => pictures,
    Videos: ({ videos }) => videos,
    "Taught decks": ({ decks }) => decks.join(", "),
  };
  const heads = columns.map(([title]) => h("th", { scope: "col" }, title));
  const body = Object.entries(rows).map(([title, read]) => {
    const values = columns.map(([, contents]) => read(contents));
    const cells = values.map((value) => h("td", {}, (value || "None").toLocaleString()));
    return values.some(Boolean) && h("tr", {}, h("th", { scope: "row" }, title), cells);
  });
  return h("table", {}, heads.length > 1 && h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, body));
}

/**
 * @param {DataView} view
 * @param {Arrival} arrival
 * @param {Contents} contents
 */
function offer({ here, arrival_has_all_here }, arrival, contents) {
  const use = () =>
    putInPlace(
      (failed) => submit("/api/data/arrivals/:arrival/decide", { arrival: arrival.id }, { do: "use" }, failed),
      (view) => !view.arrival,
    );
  /** @type {[string, Contents][]} */
  const columns = [["In the download", contents]];
  if (!here.is_empty) columns.push(["On this laptop now", here]);
  const kept = "What is here now will be kept, and you can bring it back from this page.";
  showStep(
    h("h3", {}, "This download is complete, and ready to use"),
    quietText(arrival.name, arrival.made && `, made on ${moment(arrival.made)}`),
    contents.is_empty ? h("p", {}, "Nothing has been played in it.") : comparison(columns),
    !arrival_has_all_here &&
      h("p", { class: "trouble" }, "This laptop has play that is not in the download. The two will not be joined."),
    h("p", {}, here.is_empty ? "Nothing has been played on this laptop yet." : kept),
    buttonRow(
      button(here.is_empty ? "Use this download" : "Replace with this download", use, { class: "primary" }),
      button("Cancel", () => drop(arrival)),
    ),
  );
}

/** @param {Replaced} kept */
function replacedRow({ id, contents }) {
  const bringBack = async () => {
    putInPlace(
      (failed) => submit("/api/data/replaced", {}, { replaced: id, do: "bring-back" }, failed),
      (view) => !view.replaced.some((other) => other.id === id),
    );
    return true;
  };
  const remove = async () => {
    say();
    const done = await submit("/api/data/replaced", {}, { replaced: id, do: "delete" });
    await load();
    return done !== null;
  };
  const what = summary(contents);
  return h(
    "li",
    {},
    h("div", {}, h("p", {}, sentence(what)), quietText(`Replaced on ${moment(id / 1000)} · ${size(contents.size)}`)),
    buttonRow(
      confirmButton("Bring back", `This laptop will have ${what}. What it has now will be kept here.`, bringBack),
      confirmButton("Delete", `This deletes ${what}. It cannot be undone. The data in use is not touched.`, remove),
    ),
  );
}

/** @param {DataView} view */
function draw(view) {
  const { here, arrival, replaced } = view;
  show($("here"), here.is_empty ? "Nothing has been played yet." : `${sentence(summary(here))} (${size(here.size)}).`);
  $("replaced").hidden = !replaced.length;
  show($("replaced"), h("h2", {}, "What was here before"), h("ul", { class: "stack" }, replaced.map(replacedRow)));
  if (arrival?.contents) offer(view, arrival, arrival.contents);
  else showStep();
}

async function load() {
  const view = await ask("/api/data", {}, (error) => say(error, true));
  if (view) draw(view);
  return view;
}

/**
 * Shows how far the check has got, and then what it found.
 * @param {Arrival} first
 */
async function followCheck(first, { signal } = opening) {
  const bar = showProgress(`Checking ${first.name}…`, () => drop(first));
  /** @type {Arrival | null} */
  let arrival = first;
  while (arrival?.stage === "checking") {
    bar.value = arrival.checked;
    await sleep(ASK_EVERY_MS);
    if (signal.aborted) return;
    arrival = await ask("/api/data/arrival", {}, (error) => signal.aborted || refuse(error));
  }
  if (arrival?.refusal) refuse(arrival.refusal);
  else if (arrival && !signal.aborted) await load();
}

/** @param {File | undefined} file */
async function openDownload(file) {
  if (!file) return;
  say();
  opening.abort();
  opening = new AbortController();
  const { signal } = opening;
  /** @param {string} error */
  const failed = (error) => signal.aborted || refuse(error);
  const begun = await submit("/api/data/arrivals", {}, { name: file.name, size: file.size }, failed);
  if (!begun || signal.aborted) return;
  const bar = showProgress(`Reading ${file.name}…`, () => drop(begun));
  /** @type {Arrival | null} */
  let arrival = begun;
  for (let start = 0; arrival && start < file.size && !signal.aborted; start += CHUNK) {
    bar.value = start / file.size;
    const chunk = file.slice(start, start + CHUNK);
    arrival = await submit("/api/data/arrivals/:arrival", { arrival: begun.id, start }, chunk, failed);
  }
  if (arrival && !signal.aborted) await followCheck(arrival);
}

$("download").addEventListener("click", () =>
  say("Your browser will show the download in a moment. Keep Feltwatch running until it has finished."),
);
$("choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  openDownload(chooser.files?.[0]);
  chooser.value = ""; // so that the same file can be chosen again
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory)
    refuse("That is a folder. Right-click it, choose Compress, and open the zip that this makes.");
  else openDownload(event.dataTransfer?.files[0]);
});

const arrival = (await load())?.arrival;
if (arrival?.stage === "checking") followCheck(arrival);
