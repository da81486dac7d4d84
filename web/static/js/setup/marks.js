// Named marks on a photo: a track's spaces, tapped one by one, or places and pieces that only need confirming.

import { letDrag } from "./dragging.js";
import "./forms.js";
import { Photo } from "./photo.js";

const photo = new Photo(document.querySelector(".photo"));
const field = document.querySelector("[name=marks]");
const counter = document.querySelector(".counter");
const placed = () => photo.pegs.filter((peg) => !peg.hidden);
const next = () => counter && photo.pegs.find((peg) => peg.hidden);
// Half a track survives a reload too.
const unconfirmed = `track ${field.form.photo.value}`;

function update() {
  field.value = JSON.stringify(Object.fromEntries(placed().map((peg) => [peg.dataset.name, peg.at])));
  if (!counter) return;
  photo.draw([["polyline", placed().map((peg) => peg.at)]]);
  counter.hidden = !next();
  counter.querySelector("b").textContent = next()?.dataset.name ?? "";
  field.form.querySelector(".primary").disabled = Boolean(next());
  document.getElementById("back").disabled = !placed().length;
  sessionStorage.setItem(unconfirmed, field.value);
}

function place(peg, at) {
  peg.hidden = false;
  photo.put(peg, at);
}

if (counter) {
  const earlier = JSON.parse(sessionStorage.getItem(unconfirmed) ?? "{}");
  for (const peg of photo.pegs) if (peg.hidden && earlier[peg.dataset.name]) place(peg, earlier[peg.dataset.name]);
  document.getElementById("back").addEventListener("click", () => {
    placed().at(-1).hidden = true;
    update();
  });
}

for (const box of document.querySelectorAll("[data-has]")) {
  const peg = photo.pegs.find((peg) => peg.dataset.name === box.dataset.has);
  peg.hidden = !box.checked;
  box.addEventListener("change", () => {
    peg.hidden = !box.checked;
    update();
  });
}

letDrag(photo, {
  moved: update,
  tapped(at) {
    if (next()) place(next(), at);
    update();
  },
});
update();
