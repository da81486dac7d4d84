// Four corners to drag, with the board's grid and landmarks stretched between them.

import { letDrag } from "./dragging.js";
import "./forms.js";
import { Photo, perspective } from "./photo.js";

const photo = new Photo(document.querySelector(".photo"));
const turn = document.getElementById("turn");
const [rows, columns] = JSON.parse(turn?.dataset.grid ?? "[1, 1]");
const between = (count) => Array.from({ length: count - 1 }, (_, line) => (line + 1) / count);

function redraw() {
  const corners = photo.pegs.map((peg) => peg.at);
  const { toPicture } = perspective(corners);
  const lines = [...between(rows).map((y) => [[0, y], [1, y]]), ...between(columns).map((x) => [[x, 0], [x, 1]])];
  photo.draw([["polygon", corners], ...lines.map((ends) => ["polyline", ends.map(toPicture), "faint"])]);
  for (const landmark of document.querySelectorAll("[data-square]")) {
    const [row, column] = landmark.dataset.square.match(/\d+/g).map(Number);
    // Above the table's middle, so that the printed flag shows beneath it.
    const [[x, y], [u, v]] = [0.5, 1].map((down) => toPicture([(column + 0.5) / columns, (row + down) / rows]));
    photo.put(landmark, [x, y - Math.hypot(u - x, v - y)]);
  }
  document.querySelector("[name=marks]").value = JSON.stringify(corners);
}

turn?.addEventListener("click", () => {
  const corners = photo.pegs.map((peg) => peg.at);
  photo.pegs.forEach((peg, index) => photo.put(peg, corners[(index + 1) % 4]));
  redraw();
});

letDrag(photo, { moved: redraw });
redraw();
