// Putting players out, saying who takes their bounties, and taking that back.

import { act, requestId } from "../../lib/api.js";
import {
  button,
  buttonRow,
  checkbox,
  closeDialog,
  h,
  openDialog,
  quietText,
  show,
  TABLE,
  toast,
} from "../../lib/dom.js";
import { ordinal } from "../../lib/words.js";
import { amountField, openForm, tick } from "../forms.js";

/** @import { Contender, DealerTournament, KnockOutView } from "../../api.d.ts" */
/** @import { Child } from "../../lib/dom.js" */

/** @typedef {() => DealerTournament} Latest */

/**
 * Players by name under their tables, with one table first.
 * @param {Contender[]} seats
 * @param {(seat: Contender) => Child} control
 */
export function byTable(seats, control, first = TABLE) {
  const tables = [...new Set(seats.map((seat) => seat.table))].sort(
    (a, b) => Number(b === first) - Number(a === first),
  );
  const byName = seats.toSorted((a, b) => a.name.localeCompare(b.name));
  return tables.map((table) => [
    tables.length > 1 && h("h3", { class: "quiet" }, `Table ${table}`),
    h("div", { class: "names" }, byName.filter((seat) => seat.table === table).map(control)),
  ]);
}

/**
 * @param {Contender} seat
 * @param {() => unknown} onclick
 */
const nameButton = ({ name }, onclick) => button(name, onclick, { dir: "auto" });

/**
 * Asks who put these players out, one after another.
 * @param {Latest} latest
 * @param {KnockOutView[]} outs
 * @param {number} table where they went out, whose players are offered first
 */
export function askWhoDidIt(latest, [out, ...rest], table = TABLE) {
  if (!out) return closeDialog();
  const { seats, finishes, money } = latest();
  const own = finishes.find(({ player }) => player === out.player)?.worst ?? Infinity;
  // Whoever has gone out since may have won that pot.
  const gone = finishes.filter(({ player, place }) => player !== out.player && place <= own);
  const takers = seats.filter(({ player }) => player !== out.player);
  /** @param {number[]} by */
  const give = async (by) => {
    const done = await act({ do: "give-bounty", knock_out: out.knock_out, by });
    if (done) askWhoDidIt(latest, rest, table);
    return done;
  };
  const several = () => {
    const ticks = [...takers, ...gone].map(({ name, player }) => tick(name, "by", false, player));
    openForm(`Who shared the pot that put ${out.name} out?`, "Save", h("div", { class: "names" }, ticks), (data) =>
      give(data.getAll("by").map(Number)),
    );
  };
  const offered = gone.filter(({ player }) => !out.came_back && !takers.some((seat) => seat.player === player));
  openDialog(
    money?.bounty ? `Who takes ${out.name}'s bounty?` : `Who put ${out.name} out?`,
    byTable(takers, (seat) => nameButton(seat, () => give([seat.player])), table),
    offered.length > 0 && [
      takers.length > 0 && h("h3", { class: "quiet" }, "Out since then"),
      h(
        "div",
        { class: "names" },
        offered.map(({ name, player }) => button(name, () => give([player]), { dir: "auto" })),
      ),
    ],
    buttonRow(
      button("Several split it…", several, { class: "plain" }),
      button("Say later", () => askWhoDidIt(latest, rest, table), { class: "plain" }),
    ),
  );
}

/**
 * @param {Latest} latest
 * @param {{ player: number, stack?: string }[]} losers from the largest stack
 * @param {string} request
 */
async function putOut(latest, losers, request, with_the_last = false) {
  const { seats } = latest();
  const players = losers.map(({ player }) => player);
  const table = seats.find(({ player }) => player === players[0])?.table;
  const others = seats.filter(({ player }) => !players.includes(player));
  const by = others.length === 1 ? [others[0].player] : [];
  const out = losers.map((loser) => ({ ...loser, by }));
  if (!(await act({ do: "knock-out", out, with_the_last }, null, request))) return false;
  const { knock_outs: all, money } = latest();
  const own = players.flatMap((loser) => all.findLast(({ player }) => player === loser) ?? []);
  askWhoDidIt(latest, money?.bounty && !by.length ? own : [], table);
  return true;
}

/** @param {Latest} latest */
function openSeveral(latest) {
  const { seats, knock_outs: earlier, tables, rules } = latest();
  /** @type {Map<number, HTMLElement>} each one's field, in the order ticked */
  const chosen = new Map();
  const stacks = h("div", { class: "fields" });
  const about = quietText(
    "Whoever began the hand with more chips places higher, and equal stacks tie. ",
    rules.entered === "actions"
      ? "Leave these blank to go by the stacks that Feltwatch has."
      : "Leave these blank, and they place in this order.",
  );
  const order = h("div", { class: "stack", hidden: true }, stacks, about);
  /** @param {Contender} seat */
  const choice = ({ player, name }) =>
    checkbox(name, false, (on) => {
      if (on) chosen.set(player, amountField(`${name} began with`, `stack-${player}`));
      else chosen.delete(player);
      show(stacks, [...chosen.values()]);
      order.hidden = chosen.size < 2;
    });
  const last = earlier.at(-1);
  const round = tables.length > 1 ? ", or round of hand for hand," : "";
  const content = [
    quietText("Tick them, from the one who had the most chips."),
    byTable(seats, choice),
    order,
    last && !last.came_back && [h("hr"), tick(`It was the same hand${round} that put ${last.name} out`, "same", false)],
  ];
  openForm("Several out in one hand", "Put them out", content, (data, request) => {
    if (!chosen.size) toast("Tick who is out.");
    const losers = [...chosen.keys()].map((player) => ({ player, stack: data.get(`stack-${player}`) ?? "" }));
    return chosen.size > 0 && putOut(latest, losers, request, data.has("same"));
  });
}

/** @param {Latest} latest */
export function openKnockOut(latest) {
  const [{ seats }, request] = [latest(), requestId()];
  openDialog(
    "Who is out?",
    byTable(seats, (seat) => nameButton(seat, () => putOut(latest, [{ player: seat.player }], request + seat.player))),
    seats.length > 1 && buttonRow(button("Several in one hand…", () => openSeveral(latest), { class: "plain" })),
  );
}

/**
 * Everyone who has gone out, from the latest.
 * @param {Latest} latest
 */
export function openKnockOuts(latest) {
  const { knock_outs: all, finishes } = latest();
  /** @param {KnockOutView} out */
  function row(out) {
    const finish = !out.came_back && finishes.find(({ player }) => player === out.player);
    const takeBack = async () => (await act({ do: "take-back-knock-out", knock_out: out.knock_out })) && closeDialog();
    const by = out.by.map(({ name }) => name).join(" and ");
    const notes = [by && `by ${by}`, out.came_back && "re-entered, which taking this back strikes out"];
    return h(
      "li",
      { "aria-label": out.name },
      h("span", { class: "quiet" }, finish && ordinal(finish.best)),
      h("span", {}, h("bdi", {}, out.name), " ", h("span", { class: "quiet" }, notes.filter(Boolean).join("; "))),
      buttonRow(
        button("By whom…", () => askWhoDidIt(latest, [out])),
        button("Take it back", takeBack),
      ),
    );
  }
  openDialog("Who has gone out", h("ol", { class: "knock-outs" }, all.toReversed().map(row)));
}
