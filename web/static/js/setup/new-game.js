// The seats and the rules of a new game.

import "./zones.js";

const form = document.getElementById("new-game");
const seats = form.querySelector(".seats");
const part = (seat, name) => seat.querySelector(`[name^=${name}]`);

function tidySeats() {
  const taken = [...seats.children].filter((seat) => part(seat, "players").checked);
  if (taken.length && !taken.some((seat) => part(seat, "first").checked)) part(taken[0], "first").checked = true;
  for (const seat of seats.children) {
    seat.classList.toggle("empty", !taken.includes(seat));
    seat.querySelector("[data-earlier]").disabled = seat === taken[0];
    const name = part(seat, "name");
    const isComputer = Boolean(part(seat, "computer")?.value);
    seat.classList.toggle("computer", isComputer);
    const youngest = form.querySelector(`[name=youngest] [value=${seat.dataset.colour}]`);
    if (youngest) Object.assign(youngest, { text: name.value.trim() || name.placeholder, disabled: isComputer || !taken.includes(seat) });
    const label = form.querySelector(`.zone.${seat.dataset.colour} bdi`);
    if (label) label.textContent = name.value.trim() || name.placeholder;
  }
}

seats.addEventListener("input", ({ target }) => {
  const joins = part(target.closest("li"), "players");
  if (target.matches("select, [name^=name]") && target.value) joins.checked = true;
  // The name is that of whoever sat there last time, and the computer's wins must not go to them.
  const name = part(target.closest("li"), "name");
  if (target.matches("select") && target.value && name.value === name.defaultValue) name.value = "";
  tidySeats();
});

seats.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-earlier]");
  if (!button) return;
  const seat = button.closest("li");
  let before = seat.previousElementSibling;
  while (before.matches(".empty")) before = before.previousElementSibling;
  before.before(seat);
  tidySeats();
  button.focus();
});

form.addEventListener("change", ({ target }) => {
  if (!("preset" in target.dataset)) return;
  for (const rule of form.querySelectorAll("[data-follows-preset]")) rule.checked = target.dataset.preset === "on";
});

tidySeats();
