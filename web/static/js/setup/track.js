// A track's spaces. They are proposed, and the family shows where the race starts; failing that, it taps each in turn.

import { ask } from "../commands.js";
import { letDrag } from "./dragging.js";
import "./forms.js";
import { Photo } from "./photo.js";

const photo = new Photo(document.querySelector(".photo"));
const field = document.querySelector("[name=marks]");
const confirm = field.form.querySelector(".primary");
const counter = document.querySelector(".counter");
const [back, reverse, byHand] = ["back", "reverse", "by-hand"].map((id) => document.getElementById(id));
const placed = () => photo.pegs.filter((peg) => !peg.hidden);
const next = () => photo.pegs.find((peg) => peg.hidden);
// Half a track survives a reload too.
const unconfirmed = `track ${field.form.photo.value}`;
let state;

function update(now = state) {
  state = now;
  const tapping = state === "tapping";
  field.value = JSON.stringify(Object.fromEntries(placed().map((peg) => [peg.dataset.name, peg.at])));
  photo.draw([["polyline", placed().map((peg) => peg.at)]]);
  photo.element.classList.toggle("proposed", state === "proposed");
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.includes(state);
  counter.hidden = !(tapping && next());
  counter.querySelector("b").textContent = next()?.dataset.name ?? "";
  Object.assign(confirm, { hidden: !tapping, disabled: Boolean(next()) });
  back.disabled = !placed().length;
  reverse.hidden = !tapping || Boolean(next());
  if (tapping) sessionStorage.setItem(unconfirmed, field.value);
  if (state === "proposed") for (const button of photo.element.querySelectorAll(".start")) standAtEnd(button);
}

/** Above or below its space, and within the photo. */
function standAtEnd(button) {
  const { at } = placed().at(button.dataset.end === "first" ? 0 : -1);
  const [across, down] = at.map((side, axis) => (side - photo.origin[axis]) / photo.extent[axis]);
  photo.put(button, at);
  button.style.setProperty("--side", across);
  button.style.setProperty("--below", down < 0.5 ? 0.8 : -0.8);
}

function place(peg, at) {
  peg.hidden = false;
  photo.put(peg, at);
}

function placeAll(points) {
  points.forEach((at, index) => place(photo.pegs[index], at));
}

function turnRound() {
  placeAll(placed().map((peg) => peg.at).reverse());
  update();
}

async function propose() {
  update("looking");
  const { spaces = [] } = (await ask("/setup/track", undefined, "GET")).answer;
  if (state !== "looking") return;
  placeAll(spaces);
  update(spaces.length ? "proposed" : "tapping");
}

back.addEventListener("click", () => {
  placed().at(-1).hidden = true;
  update();
});
reverse.addEventListener("click", turnRound);
byHand.addEventListener("click", () => {
  for (const peg of photo.pegs) peg.hidden = true;
  update("tapping");
});
photo.element.addEventListener("click", ({ target }) => {
  const end = target.closest(".start")?.dataset.end;
  if (!end) return;
  if (end === "last") turnRound();
  update("tapping");
  confirm.click();
});

letDrag(photo, {
  moved: () => update(),
  tapped(at) {
    if (state === "tapping" && next()) place(next(), at);
    update();
  },
});

const earlier = JSON.parse(sessionStorage.getItem(unconfirmed) ?? "{}");
for (const peg of photo.pegs) if (peg.hidden && earlier[peg.dataset.name]) place(peg, earlier[peg.dataset.name]);
if (placed().length) update("tapping");
else propose();
