// The zones over the live picture. They are held relative to the board, so they follow it when it or the camera moves.

import { ask } from "../commands.js";
import { letDrag } from "./dragging.js";
import "./forms.js";
import { Photo, perspective, repeat } from "./photo.js";

const OBLONG = 2; // A zone so much longer than wide turns to lie along whichever side of the board it is dragged to.
const SAME_PLACE = 0.2; // Of the board's side.

const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const length = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

function offerZones(part) {
  const form = part.closest("form");
  const photo = new Photo(part.querySelector(".photo"));
  const dragged = {};
  let zones = {};
  let settled = {}; // As they lay before the drag that is under way.
  let board;

  const gripped = () => photo.element.matches(".gripped");
  const watched = () => form.elements["watch-zones"].checked;

  function redraw() {
    const shown = board && watched() ? zones : {};
    const outlines = [];
    for (const peg of photo.pegs) {
      const [name, corner] = peg.dataset.name.split("/");
      const corners = shown[name]?.map(board.toPicture);
      peg.hidden = !corners;
      if (corners) photo.put(peg, corners[corner] ?? middle(corners));
      if (corners && !corner) outlines.push(["polygon", corners, `area ${name.split(".")[1] ?? ""}`]);
    }
    photo.draw(outlines);
    form.elements.zones.value = JSON.stringify(zones);
    part.querySelector("[data-when=outside]").hidden = outlines.every(([, corners]) => photo.holds(middle(corners)));
  }

  function slid(corners, to) {
    const [x, y] = middle(corners);
    const beside = ([u, v]) => Math.abs(u - 0.5) > Math.abs(v - 0.5);
    const sides = [length(corners[0], corners[1]), length(corners[1], corners[2])];
    const turns = beside([x, y]) !== beside(to) && Math.max(...sides) > OBLONG * Math.min(...sides);
    return corners.map(([u, v]) => (turns ? [to[0] - v + y, to[1] + u - x] : [to[0] + u - x, to[1] + v - y]));
  }

  function moved(peg) {
    const [name, corner] = peg.dataset.name.split("/");
    const to = board.toBoard(peg.at);
    const reshaped = zones[name].map((at, index) => (String(index) === corner ? to : at));
    zones[name] = dragged[name] = corner ? reshaped : slid(zones[name], to);
    redraw();
  }

  /** A zone that is dropped on another changes places with it. */
  function dropped(peg) {
    const name = peg.dataset.name;
    const hit = (other) => other !== name && length(middle(zones[other]), middle(zones[name])) < SAME_PLACE;
    const other = name in zones && Object.keys(zones).find(hit);
    if (other) Object.assign(zones, Object.assign(dragged, { [name]: zones[other], [other]: settled[name] }));
    settled = { ...zones };
    redraw();
  }

  async function look() {
    const fields = new FormData(form);
    part.hidden = !fields.get("edition");
    if (part.hidden || gripped()) return;
    fields.delete("zones");
    const { ok, answer } = await ask("/zones/board", fields);
    if (!ok) return photo.excuse(answer.error);
    await photo.show(answer.picture);
    if (gripped()) return;
    photo.frame(answer.size);
    // A hand over the board must not take the zones away from under a finger.
    if (answer.corners) board = perspective(answer.corners);
    // Once one has been dragged, a new proposal could put another in its place.
    const kept = Object.keys(dragged).length || !answer.corners ? zones : {};
    zones = Object.fromEntries(Object.entries(answer.zones).map(([name, known]) => [name, dragged[name] ?? kept[name] ?? known]));
    settled = { ...zones };
    part.querySelector("[data-when=no-board]").hidden = Boolean(answer.corners);
    redraw();
  }

  letDrag(photo, { moved, dropped });
  // Typing a name seats a player too.
  const wanted = () => String(["edition", "players", "watch-zones"].map((name) => new FormData(form).getAll(name)));
  let asked = wanted();
  form.addEventListener("input", () => {
    if (asked !== wanted()) look();
    asked = wanted();
  });
  repeat(look, 2000);
}

document.querySelectorAll(".zones").forEach(offerZones);
