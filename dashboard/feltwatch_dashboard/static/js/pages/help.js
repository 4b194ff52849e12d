// Help's button, which opens the demo in a tab of its own.

import { submit } from "../lib/api.js";
import { byId } from "../lib/dom.js";

const opener = byId("demo", HTMLButtonElement);

opener.addEventListener("click", async () => {
  const tab = open(); // now, since a browser blocks one that is opened long after the tap
  tab?.document.body.append("The demo is starting…");
  opener.disabled = true;
  const demo = await submit("/api/demo", {}, { start: true });
  opener.disabled = false;
  if (demo) (tab ?? window).location.assign(demo.address);
  else tab?.close();
});
