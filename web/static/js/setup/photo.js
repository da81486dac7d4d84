// A photo with pegs and lines on it. Points are [x, y] in the photo's own pixels.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 0.06; // Of a board that fills the frame, for the pieces that overhang it.
const clamp = (value, most) => Math.min(Math.max(value, 0), most);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Does the work again and again, resting in between, and not at all while the page is out of sight. */
export async function repeat(work, ms) {
  for (;;) {
    if (!document.hidden) await work();
    await pause(ms);
  }
}

/** Maps the unit square onto four corners, in perspective, and back. */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const [g, h] = [(sx * (y3 - y2) - (x3 - x2) * sy) / area, ((x1 - x2) * sy - sx * (y1 - y2)) / area];
  const [a, b, d, e] = [x1 - x0 + g * x1, x3 - x0 + h * x3, y1 - y0 + g * y1, y3 - y0 + h * y3];
  return {
    toPicture([u, v]) {
      const depth = g * u + h * v + 1;
      return [(a * u + b * v + x0) / depth, (d * u + e * v + y0) / depth];
    },
    toBoard([x, y]) {
      const [p, q, r, s] = [a - g * x, b - h * x, d - g * y, e - h * y];
      return [(s * (x - x0) - q * (y - y0)) / (p * s - q * r), (p * (y - y0) - r * (x - x0)) / (p * s - q * r)];
    },
  };
}

export class Photo {
  constructor(element) {
    this.element = element;
    this.image = element.querySelector("img");
    this.svg = element.querySelector(".lines");
    this.frame(JSON.parse(element.dataset.size ?? "[4, 3]"), JSON.parse(element.dataset.board ?? "null"));
    for (const peg of element.querySelectorAll("[data-at]")) this.put(peg, JSON.parse(peg.dataset.at));
  }

  get pegs() {
    return [...this.element.querySelectorAll(".peg")];
  }

  /** Shows a picture of this size whole, or given a board's corners only the board. Pegs must be put again. */
  frame(size, board) {
    const ends = (extreme, way) =>
      size.map((side, axis) => {
        const sides = board?.map((corner) => corner[axis]) ?? [0, side];
        return clamp(extreme(...sides) + way * MARGIN * (Math.max(...sides) - Math.min(...sides)), side);
      });
    this.size = size;
    this.origin = ends(Math.min, -1);
    this.extent = ends(Math.max, 1).map((end, axis) => end - this.origin[axis]);
    this.svg.setAttribute("viewBox", [...this.origin, ...this.extent].join(" "));
    const [[left, top], [right, bottom]] = [this.#shares([0, 0]), this.#shares(size)];
    const shape = { left, top, width: right - left, height: bottom - top, aspect: this.extent[0] / this.extent[1] };
    for (const [name, value] of Object.entries(shape)) this.element.style.setProperty(`--${name}`, value);
  }

  #shares(at) {
    return at.map((side, axis) => (side - this.origin[axis]) / this.extent[axis]);
  }

  /** The photo's pixels to one of the screen. */
  get scale() {
    return this.extent[0] / this.element.clientWidth;
  }

  /** Gives whether the picture came. The old one stays until then. */
  async show(address) {
    const next = new Image();
    next.src = address;
    if (!(await next.decode().then(() => true, () => false))) return false;
    Object.assign(next, { alt: this.image.alt, draggable: false });
    this.image.replaceWith(next);
    this.image = next;
    this.element.querySelector(".unlit").hidden = true;
    return true;
  }

  /** Words in place of a live picture that does not come. */
  excuse(words) {
    Object.assign(this.element.querySelector(".unlit"), { hidden: false, textContent: words });
  }

  /** A point outside the photo keeps its peg at the edge, within reach. */
  put(peg, at) {
    peg.at = at;
    [peg.style.left, peg.style.top] = this.#shares(this.within(at)).map((share) => `${100 * share}%`);
  }

  holds(at) {
    return this.#shares(at).every((share) => share === clamp(share, 1));
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top].map((side, axis) => this.origin[axis] + side * this.scale);
  }

  within(at) {
    return at.map((side, axis) => this.origin[axis] + clamp(side - this.origin[axis], this.extent[axis]));
  }

  /** Each shape is [tag, points, class]. */
  draw(shapes) {
    this.svg.replaceChildren(
      ...shapes.map(([tag, points, kind = ""]) => {
        const shape = document.createElementNS(SVG, tag);
        shape.setAttribute("points", points.join(" "));
        shape.setAttribute("class", kind);
        return shape;
      }),
    );
  }

  /** Fills a canvas with the surroundings of a point, and crosses its middle. */
  magnify(canvas, [x, y], across) {
    const pen = canvas.getContext("2d");
    const [side, zoom] = [canvas.width, canvas.width / across];
    pen.fillRect(0, 0, side, side);
    pen.drawImage(this.image, side / 2 - x * zoom, side / 2 - y * zoom, this.size[0] * zoom, this.size[1] * zoom);
    const cross = new Path2D(`M${side / 2} ${side * 0.38}V${side * 0.62}M${side * 0.38} ${side / 2}H${side * 0.62}`);
    for (const [strokeStyle, lineWidth] of [["#000", 6], ["#fff", 2.5]]) {
      Object.assign(pen, { strokeStyle, lineWidth }).stroke(cross);
    }
  }
}

/** Keeps the camera's small picture on a photo. */
export function watchLive(photo) {
  repeat(() => photo.show(`/api/picture.jpg?${Date.now()}`), 400);
}
