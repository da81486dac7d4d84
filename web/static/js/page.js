// What every page does: commands, sheets, and this device's language and theme.

import "./access/awake.js";
import { ask, press, send, submit } from "./commands.js";

// A Pi has no clock of its own, and on its hotspot no network tells it the date.
if ("wantsDate" in document.body.dataset) ask("/date", { seconds: Date.now() / 1000 });

document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-send], [data-open], [data-close], [data-prefer]");
  if (!tapped) return;
  const { open, prefer } = tapped.dataset;
  if (tapped.dataset.send) return press(tapped);
  tapped.closest("dialog")?.close();
  if (open) document.getElementById(open).showModal();
  if (open) document.getElementById(open).dispatchEvent(new CustomEvent("opened", { bubbles: true, detail: tapped }));
  if (prefer) send(`/preferences?${prefer}=${tapped.value}`, undefined, "GET").then((kept) => kept && location.reload());
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.command) return;
  event.preventDefault();
  submit(event.target);
});

// A tap beside a sheet lands on its backdrop, which counts as the sheet itself.
document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (!target.matches("dialog")) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});
