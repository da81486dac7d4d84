// A photo with pegs and lines on it. Points are [x, y] in the photo's own pixels.

const SVG = "http://www.w3.org/2000/svg";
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
    this.resize(JSON.parse(element.dataset.size ?? "[4, 3]"));
    for (const peg of element.querySelectorAll("[data-at]")) this.put(peg, JSON.parse(peg.dataset.at));
  }

  get pegs() {
    return [...this.element.querySelectorAll(".peg")];
  }

  resize(size) {
    this.size = size;
    this.svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    this.element.style.setProperty("--aspect", size[0] / size[1]);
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
    [peg.style.left, peg.style.top] = at.map((side, axis) => `${100 * clamp(side / this.size[axis], 1)}%`);
  }

  holds(at) {
    return at.every((side, axis) => side === clamp(side, this.size[axis]));
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [((clientX - left) / width) * this.size[0], ((clientY - top) / height) * this.size[1]];
  }

  within(at) {
    return at.map((side, axis) => clamp(side, this.size[axis]));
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
