// The way to make a phone the camera: the code to scan, and how well its pictures arrive.

import { ask, post, sleep } from "../lib/api.js";
import { $, h, quietText, show } from "../lib/dom.js";
import { confirmButton, selectField } from "./forms.js";
import { copyField } from "./invitation.js";

/** @import { UnpairCameraRequest, PairingView } from "../api.d.ts" */

const ASK_EVERY_MS = 700;
const STEPS = [
  ["Scan the code", " with the phone's camera. The phone must be on this computer's Wi-Fi."],
  [
    "Go past the warning",
    " that the connection is “not private”. It only means that the phone does not know this computer. On an iPhone, tap Show Details, then “visit this website”. On Android, tap Advanced, then Proceed.",
  ],
  ["Allow the camera", ", and prop the phone up high beside the table, on its side."],
];
let drawn = "";

/** @param {string} link */
const hostOf = (link) => new URL(link).host;

/**
 * The link for the address that the host chose, the query for its QR code, and a field to choose another address.
 * @param {string[]} links one for each of this machine's addresses
 * @param {string} label
 * @param {() => unknown} onChoice
 */
function chosenLink(links, label, onChoice) {
  const link = links.find((link) => hostOf(link) === localStorage.getItem("camera-host")) ?? links[0];
  const query = new URLSearchParams({ host: hostOf(link), drawn: new URL(link).hash.slice(1, 5) });
  const hosts = links.map((link) => [hostOf(link), hostOf(link)]);
  const chooser = selectField(label, "host", hosts, hostOf(link), (host) => {
    localStorage.setItem("camera-host", host);
    onChoice();
  });
  return { link, query, chooser: links.length > 1 && chooser };
}

/** @param {PairingView} view */
function invitation({ links, problem, paired }) {
  if (!links.length) return h("p", { class: "trouble" }, problem ?? "This computer is on no network. Join the Wi-Fi.");
  const { link, query, chooser } = chosenLink(links, "Try another address", () => {
    drawn = "";
  });
  return [
    h("img", { class: "qr", src: `/api/setup/phone.svg?${query}`, alt: "QR code that makes a phone the camera" }),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, paired ? "Waiting for the camera phone" : "Make a phone the camera"),
      paired && h("p", {}, "Unlock it and bring its page to the front. If the page is gone:"),
      h(
        "ol",
        {},
        STEPS.map(([step, rest]) => h("li", {}, h("b", {}, step), rest)),
      ),
      h(
        "details",
        {},
        h("summary", {}, "If the page does not open"),
        h(
          "div",
          { class: "stack" },
          quietText(
            "If this computer asks whether Python may accept connections, allow it. A guest Wi-Fi will not work.",
          ),
          chooser,
          copyField("Link", link),
        ),
      ),
    ),
  ];
}

/**
 * @param {string} label
 * @param {UnpairCameraRequest["pair"]} pair
 * @param {() => unknown} then
 */
function unpairButton(label, pair, then) {
  const unpair = async () => {
    const done = await post("/api/setup/phone", { pair });
    then();
    return done;
  };
  return confirmButton(label, "The phone that is the camera now will stop filming.", unpair);
}

/** @param {PairingView} view */
function showTraffic({ traffic, contested }) {
  const rate = traffic && `${traffic.pictures.toFixed(1)} pictures a second (${traffic.megabits.toFixed(1)} Mbit/s)`;
  const troubles = [
    traffic?.slow && "Its pictures are slow to come: move nearer the router, or choose a smaller size.",
    contested && "A second phone tried this code, and was refused.",
  ];
  show(
    $("traffic"),
    rate && `The phone is sending ${rate}. `,
    h("span", { class: "trouble" }, troubles.filter(Boolean).join(" ")),
  );
}

/** @param {() => unknown} onChange is called when the source may have changed */
export async function followPairing(onChange) {
  for (;;) {
    const view = document.hidden ? null : await ask("/api/setup/phone");
    if (view) {
      const { chosen, links, problem, paired } = view;
      const summary = JSON.stringify([chosen, links, problem, paired]);
      $("use-phone").setAttribute("aria-pressed", String(chosen));
      $("picture-column").classList.toggle("with-phone", chosen);
      $("sources").classList.toggle("paired", chosen && paired);
      showTraffic(chosen ? view : { ...view, traffic: null, contested: false });
      if (summary !== drawn) {
        const changes = [
          unpairButton("Use another phone", "another", onChange),
          unpairButton("Stop using this phone", "none", onChange),
        ];
        show($("pairing"), chosen && invitation(view));
        show($("paired"), chosen && paired && changes);
      }
      drawn = summary;
    }
    await sleep(ASK_EVERY_MS);
  }
}
