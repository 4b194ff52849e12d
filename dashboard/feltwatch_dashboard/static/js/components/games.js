// Choosing the game: for a hand, as a rotation, or from a file of the house's own.

import { act } from "../lib/api.js";
import {
  button,
  buttonRow,
  closeDialog,
  dialogButton,
  h,
  openDialog,
  present,
  quietText,
  show,
  toast,
  within,
} from "../lib/dom.js";
import { formValues, labelled, openForm, radioButtons } from "./forms.js";

/** @import { DealerState, Game, SetRotation } from "../api.d.ts" */

const GAME_KEYS = 9; // the first games answer to the digits
const ROTATION_KINDS = {
  orbit: ["By orbit", "Each game lasts until everyone has had the button."],
  count: ["By a count of hands", "Each game lasts for so many hands."],
  button: ["The button chooses", "Each hand, on this screen or on their own phone."],
};
const LARGEST_FILE = 40_000; // bytes: what the server takes, in UTF-16

/** @param {Game} game */
export function aboutGame({ dealt, hands, has_low, deck, limits }) {
  const cards = `${dealt} cards${hands > 1 ? ` as ${hands} hands` : ""}`;
  return [cards, deck < 52 && `${deck}-card deck`, has_low && "hi-lo", !limits.length && "no betting"]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {DealerState} state
 * @param {(game: Game) => unknown} choose
 */
export function openGames(state, choose) {
  const games = state.games.map((game, n) =>
    dialogButton(
      h("span", {}, h("b", {}, game.name), h("span", { class: "quiet" }, aboutGame(game))),
      () => choose(game),
      {
        key: n < GAME_KEYS ? String(n + 1) : undefined,
        "data-key": game.key,
        "aria-label": game.name,
        "aria-pressed": String(game.key === state.hand.game.key),
      },
    ),
  );
  const more = [
    button(state.rotation ? "Change the rotation…" : "Set a rotation…", () => openRotation(state)),
    button("House games…", () => openHouseGames(state)),
  ];
  const dialog = openDialog("Game", h("div", { class: "menu games" }, games), buttonRow(more));
  dialog.dataset.chooses = "game";
  within(dialog, '[aria-pressed="true"]')?.focus();
}

/** @param {DealerState} state */
export function openRotation({ games, rotation }) {
  let chosen = [...(rotation?.games ?? [])];
  const list = h("div", { class: "buttons rotation", role: "group", "aria-label": "The games, in order" });
  /** @param {string} key */
  const toggle = (key) => {
    chosen = chosen.includes(key) ? chosen.filter((other) => other !== key) : [...chosen, key];
    draw();
  };
  const draw = () =>
    show(
      list,
      games.map(({ key, name }) =>
        button([chosen.includes(key) && h("b", {}, chosen.indexOf(key) + 1), name], () => toggle(key), {
          "data-key": key,
          "aria-label": name,
          "aria-pressed": String(chosen.includes(key)),
        }),
      ),
    );
  const ways = radioButtons("by", ROTATION_KINDS, rotation?.by ?? "orbit");
  const hands = h("input", {
    type: "number",
    name: "hands",
    min: 1,
    max: 1000,
    value: rotation?.hands ?? 6,
    required: true,
  });
  const count = labelled("Hands of each game", hands);
  const end = rotation && dialogButton("End the rotation", () => act({ do: "rotation", games: [] }));
  const content = [quietText("Tap the games in the order that you play them."), list];
  const form = openForm(
    "Rotation",
    "Begin with the next hand",
    [content, h("div", { class: "choices" }, ways), count],
    (data, request) => {
      if (!chosen.length) toast("Tap at least two games.");
      const by = /** @type {SetRotation["by"]} */ (data.get("by"));
      return (
        chosen.length > 0 && act({ do: "rotation", games: chosen, by, hands: Number(data.get("hands")) }, null, request)
      );
    },
  );
  if (end) form.append(end);
  const showCount = () => count.toggleAttribute("hidden", formValues(form).get("by") !== "count");
  form.addEventListener("change", showCount);
  showCount();
  draw();
}

const EXAMPLE = 'name = "Irish"\nlike = "holdem"\ndealt = 4\ndiscards = { flop = 2 }';

/** @param {DealerState} state */
function openHouseGames({ games, house_games: own }) {
  const text = h("textarea", {
    name: "file",
    rows: 6,
    spellcheck: "false",
    placeholder: EXAMPLE,
    "aria-label": "The game's rules",
  });
  const file = h("input", { type: "file", accept: ".toml,.txt", hidden: true, "aria-label": "A game's file" });
  file.addEventListener("change", async () => {
    const chosen = present(file.files?.[0]);
    if (chosen.size > LARGEST_FILE) return toast(`${chosen.name} is far too large to be a game's file.`);
    // Unlike File.text, a FileReader goes by a byte-order mark.
    const reader = new FileReader();
    reader.addEventListener("load", () => Object.assign(text, { value: reader.result }));
    reader.readAsText(chosen);
  });
  /** @param {Game} game */
  const row = (game) => {
    const remove = async () => (await act({ do: "remove-game", game: game.key })) && closeDialog();
    const removal = button("Remove", remove, { "aria-label": `Remove ${game.name}` });
    return h("p", { class: "row" }, h("b", {}, game.name), h("span", { class: "quiet" }, aboutGame(game)), removal);
  };
  const content = [
    games.filter((game) => own.includes(game.key)).map(row),
    quietText("Name a game, say which of ours it is like, and give what differs. It is checked against the deck."),
    text,
    buttonRow(
      button("Open a file…", () => file.click()),
      file,
    ),
  ];
  openForm("House games", "Add this game", content, (data, request) =>
    act({ do: "add-game", file: data.get("file") ?? "" }, null, request),
  );
}

/**
 * The button's choice, while it is still to be made.
 * @param {DealerState} state
 * @param {(game: Game) => unknown} choose
 */
export function choiceAlert({ hand }, choose) {
  const chooser = hand.seats.find((seat) => seat.button)?.name ?? "The button";
  return (
    hand.choices.length > 0 &&
    h(
      "div",
      { class: "alert calm" },
      h("p", {}, `${chooser} chooses the game.`),
      buttonRow(hand.choices.map((game) => button(game.name, () => choose(game)))),
    )
  );
}
