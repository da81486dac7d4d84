// What the reader sees, drawn over the picture. A tap on a piece says what it really is, and teaches that.

import { ask, toast } from "../commands.js";
import "./forms.js";
import { Photo, repeat } from "./photo.js";

const photo = new Photo(document.querySelector(".photo"));
const which = document.getElementById("which");
const keep = document.getElementById("keep");
const upload = document.querySelector("[type=file]");
let shown; // The reading that is on the screen.
let frozen; // An uploaded photo, which then stands in for the camera.
let framed;
let tap;
let teaching = false;

function tell(state) {
  for (const line of document.querySelectorAll("#news [data-when]")) line.hidden = line.dataset.when !== state;
}

function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) data.append(name, value);
  return data;
}

function fileOf(dataAddress) {
  return new Blob([Uint8Array.from(atob(dataAddress.split(",")[1]), (letter) => letter.charCodeAt(0))]);
}

async function learn() {
  tell("learning");
  const { ok, answer } = await ask("/setup/learn");
  keep.querySelector("button").disabled = !ok;
  keep.querySelector(".problem").textContent = answer.error ?? "";
  const warning = (textContent) => Object.assign(document.createElement("p"), { className: "advice", textContent });
  document.getElementById("lookalikes").replaceChildren(...(answer.lookalikes ?? []).map(warning));
  if (!ok) tell(null);
  return ok;
}

function pegFor({ piece, rivals, words, place, at, sure }) {
  const peg = Object.assign(document.createElement("button"), { className: `peg ring ${sure ? "sure" : "unsure"}` });
  const tag = Object.assign(document.createElement("span"), { className: "tag" });
  const likenesses = [piece, ...rivals].flatMap((name) => [...which.querySelectorAll(`[data-piece="${name}"] .likeness > *`)]);
  tag.append(...likenesses.map((likeness) => likeness.cloneNode(true)));
  peg.setAttribute("aria-label", words);
  Object.assign(peg.dataset, { name: piece, place });
  peg.append(tag);
  photo.put(peg, at);
  return peg;
}

async function read(file = frozen) {
  const before = frozen;
  const { ok, answer } = await ask("/setup/read", form({ photo: file }));
  if (which.open || frozen !== before) return false;
  if (!ok) return file ? toast(answer.error) : photo.excuse(answer.error);
  await photo.show(answer.picture);
  shown = answer;
  // The frame follows the board, but not the reader's every quiver.
  const near = ([x, y], corner) => Math.hypot(x - framed[corner][0], y - framed[corner][1]) < answer.size[0] / 50;
  if (!(framed && answer.corners?.every(near))) framed = answer.corners;
  photo.frame(answer.size, framed);
  for (const peg of photo.pegs) peg.remove();
  photo.element.append(...(answer.pieces ?? []).map(pegFor));
  document.querySelector("[data-when=read] b").textContent = answer.pieces?.length;
  if (!teaching) tell(answer.pieces ? "read" : "no-board");
  return true;
}

photo.element.addEventListener("click", (event) => {
  if (!shown?.pieces || teaching) return;
  const pressed = event.target.closest(".peg");
  const at = pressed && !event.detail ? pressed.at : photo.pointOf(event);
  const gap = (peg) => Math.hypot(peg.at[0] - at[0], peg.at[1] - at[1]);
  // The reader knows the middle of a misread piece better than a finger does.
  const [nearest] = photo.pegs.filter((peg) => gap(peg) < photo.extent[0] / 36).sort((a, b) => gap(a) - gap(b));
  tap = { at: nearest?.at ?? at, picture: shown.picture };
  photo.magnify(which.querySelector("canvas"), tap.at, photo.extent[0] / 6);
  which.showModal();
});

which.addEventListener("click", async ({ target }) => {
  const piece = target.closest("[data-piece]")?.dataset.piece;
  if (!piece) return;
  which.close();
  teaching = true;
  tell("learning");
  const fields = form({ photo: fileOf(tap.picture), at: JSON.stringify(tap.at), piece });
  const { ok, answer } = await ask("/setup/corrections", fields);
  if (ok) document.getElementById("forget").hidden = false;
  else toast(answer.error);
  await learn();
  teaching = false;
  read();
});

upload.addEventListener("change", async () => {
  if (upload.files.length && (await read(upload.files[0]))) frozen = fileOf(shown.picture);
  upload.value = "";
});

learn().then((ok) => {
  if (!ok) return photo.excuse("");
  if ("live" in keep.dataset) repeat(() => frozen || teaching || which.open || read(), 1200);
  else read();
});
