// Shows what has just changed as it happened: pieces walk or land, a taken one bursts, and points fly up.

const HOP_MS = 170;
const LONGEST_WALK_MS = 1100;
const BURST_MS = 650;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const all = (selector) => [...document.querySelectorAll(selector)];

function pointOf(element) {
  const { e: x = 0, f: y = 0 } = element.transform.baseVal[0]?.matrix ?? {};
  return [x, y];
}

function snapshot() {
  return {
    view: document.querySelector(".board")?.getAttribute("viewBox"),
    pieces: all(".board [data-piece]").map((element) => ({ element, ...element.dataset, point: pointOf(element) })),
    scores: new Map(all("[data-player] .score").map((score) => [score.closest("[data-player]").dataset.player, Number(score.textContent)])),
    runners: new Map(all("[data-runner]").map((runner) => [runner.dataset.runner, parseFloat(runner.getAttribute("x"))])),
  };
}

/** The points that a piece touches on its way: on a track, each space in between. */
function route(from, to) {
  const stops = all(".board [data-stop]");
  const [first, last] = [from, to].map(({ at }) => stops.findIndex((stop) => stop.dataset.stop === at));
  const between = stops.slice(Math.min(first, last) + 1, Math.max(first, last, 0)).map(pointOf);
  return [from.point, ...(first < last ? between : between.reverse()), to.point];
}

function pose(piece, [x, y], scale = 1) {
  return { transform: `translate(${x - piece.point[0]}px, ${y - piece.point[1]}px) scale(${scale})` };
}

/** Gives how long it takes. */
function walk(from, to) {
  const points = route(from, to);
  const lift = from.at === to.at ? 1 : 1.3; // One that only makes room does not hop.
  const frames = points.flatMap((point, index) => {
    const next = points[index + 1];
    return next ? [pose(to, point), pose(to, [(point[0] + next[0]) / 2, (point[1] + next[1]) / 2], lift)] : [pose(to, point)];
  });
  const duration = Math.min(HOP_MS * points.length, LONGEST_WALK_MS);
  to.element.firstElementChild.animate(frames, { duration, easing: "ease-in-out" });
  return duration;
}

function take(from, to, delay) {
  const frames = [pose(to, from.point), pose(to, from.point, 0), pose(to, to.point, 0), pose(to, to.point)];
  to.element.firstElementChild.animate(frames, { duration: 2 * BURST_MS, delay, fill: "backwards" });
  const flash = { opacity: [0, 1, 1, 0], transform: ["scale(.2)", "scale(1.1)", "scale(1)", "scale(1.3)"] };
  document.querySelector("[data-burst]")?.animate(flash, { duration: BURST_MS, delay });
}

function land({ element }) {
  element.firstElementChild.animate({ opacity: [0, 1, 1], transform: ["scale(2.2)", "scale(.92)", "scale(1)"] }, { duration: 450, easing: "ease-out" });
  for (const points of all("[data-pops]")) {
    points.animate({ transform: ["scale(0)", "scale(1.6)", "scale(1)"] }, { duration: 500, delay: 350, fill: "backwards" });
  }
}

function movePieces(before, now) {
  const stayed = (piece) => (other) => other.piece === piece.piece && other.at === piece.at;
  const left = before.filter((piece) => !now.some(stayed(piece)));
  const taken = [];
  let arrival = 0;
  for (const piece of now) {
    const from = before.find(stayed(piece)) ?? left.find((other) => other.piece === piece.piece);
    if (!from) land(piece);
    else if ("taken" in piece && from.at !== piece.at) taken.push([from, piece]);
    else if (String(from.point) !== String(piece.point)) arrival = Math.max(arrival, walk(from, piece));
  }
  for (const [from, to] of taken) take(from, to, arrival);
}

function showGain(player, gain) {
  const score = document.querySelector(`[data-player="${player}"] .score`);
  const { left, top, height } = score.getBoundingClientRect();
  const chip = Object.assign(document.createElement("b"), { className: "gain", textContent: gain > 0 ? `+${gain}` : gain, ariaHidden: "true" });
  Object.assign(chip.style, { left: `${left}px`, top: `${top + height / 2}px`, fontSize: `${height / 2}px` });
  document.body.append(chip);
  const rise = { opacity: [0, 1, 1, 1, 0], transform: ["translate(-110%, 0)", "translate(-110%, -90%)"] };
  chip.animate(rise, { duration: 2200, easing: "ease-out" }).finished.finally(() => chip.remove());
  score.animate({ transform: ["scale(1)", "scale(1.25)", "scale(1)"] }, 500);
}

function run(name, percent) {
  const runner = document.querySelector(`[data-runner="${name}"]`);
  const pixels = (runner.ownerSVGElement.getBoundingClientRect().width * percent) / 100;
  runner.firstElementChild.animate({ transform: [`translateX(${-pixels}px)`, "translateX(0)"] }, { duration: 800, easing: "ease-in-out" });
}

function eachChange(before, now, show) {
  for (const [name, value] of now) if (value - before.get(name)) show(name, value - before.get(name));
}

let shown = snapshot();
document.addEventListener("shown", () => {
  const before = shown;
  shown = snapshot();
  if (stillness.matches || document.hidden || before.view !== shown.view) return;
  movePieces(before.pieces, shown.pieces);
  eachChange(before.scores, shown.scores, showGain);
  eachChange(before.runners, shown.runners, run);
});
