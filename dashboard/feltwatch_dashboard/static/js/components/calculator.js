// Works out a pot-sized raise from the chips on the table.

import { ask } from "../lib/api.js";
import { button, h, quietText, show } from "../lib/dom.js";
import { localised } from "../lib/money.js";
import { amountField, formValues, openForm } from "./forms.js";

export function openCalculator() {
  const bet = () => amountField("Another player's bet", "bet");
  const bets = h("div", { class: "fields" }, bet(), bet(), bet());
  const answer = h("div", { class: "answer", role: "status" });
  const form = openForm(
    "Work out a pot-sized raise",
    null,
    [
      h(
        "div",
        { class: "fields" },
        amountField("In the middle", "middle"),
        amountField("The raiser's bet so far", "own"),
      ),
      bets,
      h(
        "div",
        {},
        button("More bets", () => bets.append(bet(), bet(), bet())),
      ),
      answer,
    ],
    () => false,
  );
  let asked = 0;
  form.addEventListener("input", async () => {
    const mine = ++asked;
    let refusal = "";
    const reply = await ask("/api/pot", formValues(form), (error) => {
      refusal = error;
    });
    if (mine !== asked) return;
    show(
      answer,
      h("strong", {}, reply && localised(reply.answer)),
      quietText(reply ? localised(reply.arithmetic) : refusal),
    );
  });
}
