// Putting a game right: the sheets for scores and players, and dragging in a row of cards or tiles.

import { pick, refresh } from "./live.js";

const DRAG_PX = 8; // A finger that strays less is tapping.

// Play goes on while someone types, and must not wipe what they have typed.
document.addEventListener("opened", ({ target: sheet, detail: opener }) => {
  const form = sheet.querySelector("form[data-command]");
  if (!form) return;
  form.reset();
  form.toggleAttribute("data-keep", true);
  tidySeats(form);
  document.getElementById(opener.dataset.focus)?.select();
  sheet.onclose = () => {
    if (sheet.open) return;
    form.removeAttribute("data-keep");
    refresh();
  };
});

function tidySeats(form) {
  for (const seat of form.querySelectorAll(".line-up li:has([type=checkbox])")) {
    const plays = seat.querySelector("[type=checkbox]").checked;
    for (const field of seat.querySelectorAll(":scope > :is(input, select)")) field.disabled = !plays;
    seat.querySelector("[data-earlier]").disabled = !seat.previousElementSibling;
  }
}

document.addEventListener("change", ({ target }) => target.closest(".line-up") && tidySeats(target.form));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-by], [data-earlier]");
  if (!button) return;
  if (button.dataset.by) {
    const score = button.parentElement.querySelector("input");
    score.value = Number(score.value) + Number(button.dataset.by);
  } else {
    button.parentElement.previousElementSibling.before(button.parentElement);
    tidySeats(button.form);
    button.focus();
  }
});

const lying = () => [...document.querySelectorAll("#row [data-lying]")];

/** Puts a piece of the row, or a new one, before the piece with this index. With none, it leaves the row. */
function move(button, index) {
  const picks = JSON.parse(document.getElementById("row").dataset.picks);
  const pieces = lying().map((one) => (one === button ? null : one.dataset.lying));
  if (index !== null) pieces.splice(index, pieces[index] === "" ? 1 : 0, button.dataset.lying ?? button.dataset.choice);
  pick(JSON.stringify({ ...picks, pieces: pieces.filter((piece) => piece !== null) }));
}

function indexAt(x, y) {
  const row = document.getElementById("row").getBoundingClientRect();
  if (x < row.left || x > row.right || y < row.top - DRAG_PX || y > row.bottom + DRAG_PX) return null;
  const next = lying().findIndex((one) => {
    const { left, width, top, bottom } = one.getBoundingClientRect();
    return y < top || (y < bottom && x < left + (one.dataset.lying ? width / 2 : width));
  });
  return next < 0 ? lying().length : next;
}

document.addEventListener("pointerdown", ({ target, pointerId: finger, clientX: startX, clientY: startY }) => {
  const button = target.closest(".prompt:has(#row) :is([data-lying], [data-choice])");
  if (!button) return;
  const dragging = new AbortController();
  // Other fingers, or a palm on the glass, neither steer nor end the drag.
  const follow = (type, react) => addEventListener(type, (event) => event.pointerId === finger && react(event), { signal: dragging.signal });
  const markDrop = (index) => lying().forEach((one, at) => one.classList.toggle("drop", at === index));
  let ghost;

  follow("pointermove", ({ clientX: x, clientY: y }) => {
    if (!ghost && Math.hypot(x - startX, y - startY) < DRAG_PX) return;
    ghost ??= document.body.appendChild(Object.assign(document.createElement("div"), { className: "dragged" }));
    if (!ghost.firstChild) ghost.append(...button.cloneNode(true).childNodes);
    ghost.style.translate = `${x}px ${y}px`;
    markDrop(indexAt(x, y));
  });

  const end = ({ type, clientX: x, clientY: y }) => {
    dragging.abort();
    if (!ghost) return;
    ghost.remove();
    markDrop(null);
    // A mouse clicks where a drag ends.
    addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal: AbortSignal.timeout(50) });
    if (type === "pointerup") move(button, indexAt(x, y));
  };
  for (const type of ["pointerup", "pointercancel"]) follow(type, end);
});

document.addEventListener("keydown", ({ target, key }) => {
  const [from, by] = [lying().indexOf(target), { ArrowLeft: -1, ArrowRight: 1 }[key]];
  if (from < 0 || !lying()[from + by]) return;
  lying()[from + by].focus();
  move(target, by < 0 ? from - 1 : from + 2);
});

// On a phone the list and the board lie below the card, which is where a tap on them is answered.
let asked = "";
document.addEventListener("shown", () => {
  const card = document.querySelector(".correcting .prompt");
  const asks = card ? [...card.querySelectorAll("#heading, #ask, #preview")].map((one) => one.textContent).join() : "";
  if (asks && asks !== asked && card.getBoundingClientRect().top < 0) card.scrollIntoView();
  asked = asks;
});
