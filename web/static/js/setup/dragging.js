// Moves a photo's pegs: by dragging under a magnifier, by tapping a peg and then its place, or by the arrow keys.

const SLOP = 4; // CSS pixels that a tapping finger may slide.
const ZOOM = 3;
const LOUPE = 132; // CSS pixels, as in photo.css.
const SWAPPED = ".spotlit .peg, .peg.zone"; // Of these, a tap on one and then on another changes their places.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * `moved(peg, from)` follows each move, and `dropped(peg, origin)` the last of a drag or a pair of taps.
 * `tapped(at)` gets the taps on the bare photo.
 */
export function letDrag(photo, { moved, dropped = () => {}, tapped = () => {} }) {
  const { element } = photo;
  const loupe = Object.assign(document.createElement("canvas"), { className: "loupe", hidden: true });
  loupe.width = loupe.height = 2 * LOUPE;
  document.body.append(loupe);
  let grip, chosen, justGripped;

  function move(peg, to) {
    const from = peg.at;
    photo.put(peg, photo.within(to));
    moved(peg, from);
  }

  function carry(peg, to) {
    const origin = peg.at;
    move(peg, to);
    dropped(peg, origin);
  }

  function choose(peg) {
    chosen?.classList.remove("chosen");
    chosen = peg;
    chosen?.classList.add("chosen");
  }

  // On a crowded board the pegs overlap, and the one on top is not the one that was meant.
  function nearest(at) {
    const gap = (peg) => Math.hypot(...photo.within(peg.at).map((side, axis) => side - at[axis]));
    return photo.pegs.filter((peg) => !peg.hidden).sort((one, other) => gap(one) - gap(other))[0];
  }

  function magnify({ clientX, clientY }) {
    photo.magnify(loupe, grip.peg.at, (LOUPE / ZOOM) * photo.scale);
    const above = clientY > LOUPE + 50;
    loupe.style.left = `${Math.min(Math.max(clientX - LOUPE / 2, 4), innerWidth - LOUPE - 4)}px`;
    loupe.style.top = `${above ? clientY - LOUPE - 44 : clientY + 60}px`;
    loupe.hidden = false;
  }

  element.addEventListener("pointerdown", (event) => {
    const touched = event.target.closest(".peg");
    justGripped = Boolean(touched || event.target.closest("button"));
    if (!touched || grip) return;
    const at = photo.pointOf(event);
    const peg = touched.matches(".zone") ? touched : nearest(at);
    const offset = photo.within(peg.at).map((side, axis) => side - at[axis]);
    grip = { peg, offset, origin: peg.at, finger: event.pointerId, start: [event.clientX, event.clientY], slid: false };
    element.setPointerCapture(event.pointerId);
    element.classList.add("gripped");
  });

  element.addEventListener("pointermove", (event) => {
    if (grip?.finger !== event.pointerId) return;
    grip.slid ||= Math.hypot(event.clientX - grip.start[0], event.clientY - grip.start[1]) > SLOP;
    if (!grip.slid) return;
    move(grip.peg, photo.pointOf(event).map((side, axis) => side + grip.offset[axis]));
    if (!grip.peg.matches(".zone")) magnify(event);
  });

  element.addEventListener("lostpointercapture", (event) => {
    if (grip?.finger !== event.pointerId || event.target !== element) return;
    if (grip.slid) dropped(grip.peg, grip.origin);
    const swaps = !grip.slid && chosen && chosen !== grip.peg && [chosen, grip.peg].every((peg) => peg.matches(SWAPPED));
    if (swaps) carry(chosen, grip.peg.at);
    choose(grip.slid || swaps || grip.peg === chosen ? null : grip.peg);
    grip = null;
    loupe.hidden = true;
    element.classList.remove("gripped");
  });

  // Browsers move a click onto a button nearby, so the point is taken from the finger itself.
  element.addEventListener("pointerup", (event) => {
    if (justGripped) return;
    if (chosen) carry(chosen, photo.pointOf(event));
    else tapped(photo.pointOf(event));
    choose(null);
  });

  element.addEventListener("keydown", (event) => {
    const [peg, way] = [event.target.closest(".peg"), ARROWS[event.key]];
    if (!peg || !way) return;
    event.preventDefault();
    const step = photo.scale * (event.shiftKey ? 10 : 2);
    move(peg, peg.at.map((side, axis) => side + way[axis] * step));
  });
}
