// The replay: its slider moves the board, the caption and the chart's cursor.

import { toast } from "./commands.js";

const MOVE_MS = 1200;
const slider = document.querySelector(".transport input");
const scene = document.getElementById("scene");
const cursor = document.getElementById("cursor");
const play = document.getElementById("play");
const captions = [...document.getElementById("captions").children];
const boards = new Map([[slider.value, scene.innerHTML]]);
let fetching = false;
let timer;

/** One request at a time, so a fast slide skips the scenes in between. */
async function showBoard() {
  if (fetching) return;
  fetching = true;
  while (!boards.has(slider.value)) {
    const wanted = slider.value;
    const response = await fetch(scene.dataset.scenes + wanted).catch(() => null);
    if (!response?.ok) break;
    boards.set(wanted, await response.text());
  }
  fetching = false;
  if (boards.has(slider.value)) scene.innerHTML = boards.get(slider.value);
  else toast(document.body.dataset.unreachable);
}

function go(to) {
  slider.value = to;
  const now = slider.valueAsNumber;
  const [from, last] = [cursor.dataset.from, cursor.dataset.to].map(Number);
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, from + ((last - from) * now) / (Number(slider.max) || 1));
  captions.forEach((caption, index) => (caption.hidden = index !== now));
  slider.setAttribute("aria-valuetext", captions[now].textContent);
  for (const moment of document.querySelectorAll("[data-scene]")) {
    moment.setAttribute("aria-current", moment.dataset.scene === slider.value);
  }
  showBoard();
}

function setPlaying(playing) {
  clearInterval(timer);
  play.setAttribute("aria-pressed", playing);
  if (!playing) return;
  if (slider.value === slider.max) go(0);
  timer = setInterval(() => (slider.value === slider.max ? setPlaying(false) : go(slider.valueAsNumber + 1)), MOVE_MS);
}

play.addEventListener("click", () => setPlaying(play.getAttribute("aria-pressed") !== "true"));
slider.addEventListener("input", () => {
  setPlaying(false);
  go(slider.value);
});
document.addEventListener("click", ({ target }) => {
  const { by, scene: number } = target.closest("[data-by], [data-scene]")?.dataset ?? {};
  if (!by && !number) return;
  setPlaying(false);
  go(by ? slider.valueAsNumber + Number(by) : number);
  if (number) scene.closest("section").scrollIntoView({ block: "nearest", behavior: "smooth" });
});
