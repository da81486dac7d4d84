// A tap changes what lies under the finger, so the second of a double tap would press something else.
// For a moment the spot is covered. The rest of the page, and the keyboard, go on working.

import { recall, remember } from "./switches.js";

const COVER_MS = 450;
const REACH_PX = 40;
const CHANGES_THE_PAGE = "[data-send], [data-pick], [data-open], form[data-post] button:not([type=button])";

function cover({ x, y, at }) {
  const left = at + COVER_MS - Date.now();
  if (left <= 0 || left > COVER_MS) return;
  // A modal sheet lies above all else, and the tap may open or close any of them.
  for (const layer of [document.body, ...document.querySelectorAll("dialog")]) {
    const lid = document.createElement("div");
    layer.prepend(lid);
    lid.style.cssText = `position: fixed; z-index: 99; left: ${x - REACH_PX}px; top: ${y - REACH_PX}px; margin: 0;
      width: ${2 * REACH_PX}px; height: ${2 * REACH_PX}px; touch-action: manipulation; user-select: none;
      -webkit-tap-highlight-color: transparent`;
    // Without a listener of its own, a phone would move the tap to the nearest button.
    lid.addEventListener("click", (event) => event.stopPropagation());
    setTimeout(() => lid.remove(), left);
  }
}

document.addEventListener("click", ({ target, detail: taps, clientX: x, clientY: y }) => {
  if (!taps || !target.closest(CHANGES_THE_PAGE)) return;
  const tap = { x, y, at: Date.now() };
  cover(tap);
  remember("tap", JSON.stringify(tap)); // The next page may be there before the second tap.
});

const before = recall("tap");
if (before) cover(JSON.parse(before));
