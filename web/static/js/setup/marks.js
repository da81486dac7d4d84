// Named marks on a photo that only need confirming: a grid's places, or the pieces.

import { letDrag } from "./dragging.js";
import "./forms.js";
import { Photo } from "./photo.js";

const SAME_PIECE = 1 / 32; // Of the photo's width: less than half of any piece.
const photo = new Photo(document.querySelector(".photo"));
const field = document.querySelector("[name=marks]");
const placed = () => photo.pegs.filter((peg) => !peg.hidden);

/** A refusal is out of date once one of the marks that it meant has been seen to. */
function update(changed) {
  if (changed?.matches(".refused")) field.form.querySelector(".problem").textContent = "";
  changed?.classList.remove("refused");
  field.value = JSON.stringify(Object.fromEntries(placed().map((peg) => [peg.dataset.name, peg.at])));
}

/** A ring that is dropped on another takes its very place, which the camera found better than a finger does. */
function swap(peg, origin) {
  const gap = ({ at: [x, y] }) => Math.hypot(x - peg.at[0], y - peg.at[1]);
  const other = placed().find((one) => one !== peg && gap(one) < SAME_PIECE * photo.extent[0]);
  if (!other || !peg.matches(".ring")) return;
  photo.put(peg, other.at);
  photo.put(other, origin);
  update(other);
}

for (const box of document.querySelectorAll("[data-has]")) {
  const peg = photo.pegs.find((peg) => peg.dataset.name === box.dataset.has);
  peg.hidden = !box.checked;
  box.addEventListener("change", () => {
    peg.hidden = !box.checked;
    update(peg);
  });
}

field.form.addEventListener("refused", ({ detail: { marks = [] } }) => {
  for (const peg of photo.pegs) peg.classList.toggle("refused", marks.includes(peg.dataset.name));
});

letDrag(photo, { moved: update, dropped: swap });
update();
