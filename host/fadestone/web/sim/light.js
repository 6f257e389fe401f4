// Paints the LEDs over the stone, in the three layers that optics.py describes.

import { byId } from "./dom.js";

const GLOW_WIDTH = 100;

async function load(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

export class Light {
  #board;
  #masks;
  #colours = [];
  #painted = [];
  #painting = false;

  constructor(board) {
    this.#board = board;
    const root = document.documentElement.style;
    root.setProperty("--aspect", board.height / 100);
    root.setProperty("--glow-radius", board.glow.radius);
    root.setProperty("--glow-strength", board.glow.strength);
    byId("stone").src = "art/stone.png";
    const art = [load("art/body.png"), load("art/core.png"), byId("stone").decode()];
    Promise.all(art).then(([body, core]) => {
      new ResizeObserver(() => this.#resize([body, core])).observe(byId("slate"));
    });
  }

  /** One [red, green, blue] for each of the board's patches. */
  show(colours) {
    this.#colours = colours;
    if (this.#painting || !this.#masks) return;
    this.#painting = true;
    requestAnimationFrame(() => this.#paint());
  }

  #resize(images) {
    const width = Math.min(Math.ceil(byId("slate").clientWidth * devicePixelRatio), images[0].width);
    const fit = (canvas, across) =>
      Object.assign(canvas, { width: across, height: Math.round((across * this.#board.height) / 100) });
    fit(byId("body"), width);
    fit(byId("core"), width);
    fit(byId("glow"), GLOW_WIDTH);
    this.#masks = images.map((image) => {
      const mask = fit(document.createElement("canvas"), width);
      mask.getContext("2d").drawImage(image, 0, 0, mask.width, mask.height);
      return mask;
    });
    this.#painted = [];
    this.#paint();
    byId("slate").setAttribute("aria-busy", false);
  }

  #paint() {
    this.#painting = false;
    const changed = [...this.#colours.entries()].filter(([index, colour]) => `${colour}` !== `${this.#painted[index]}`);
    this.#painted = this.#colours;
    const heat = (colour) => Array(3).fill(Math.max(...colour) ** 3 / 255 ** 2);
    this.#layer(byId("body"), this.#masks[0], changed);
    this.#layer(byId("core"), this.#masks[1], changed.map(([index, colour]) => [index, heat(colour)]));
    const glow = byId("glow").getContext("2d");
    glow.globalCompositeOperation = "copy";
    glow.drawImage(byId("body"), 0, 0, glow.canvas.width, glow.canvas.height);
  }

  #layer(canvas, mask, changed) {
    const pen = canvas.getContext("2d");
    const pixel = (length) => Math.round((length * canvas.width) / 100);
    for (const [index, colour] of changed) {
      const [x, y, width, height] = this.#board.patches[index];
      const patch = [pixel(x), pixel(y), pixel(x + width) - pixel(x), pixel(y + height) - pixel(y)];
      pen.globalCompositeOperation = "source-over";
      pen.fillStyle = `rgb(${colour})`;
      pen.fillRect(...patch);
      pen.globalCompositeOperation = "multiply";
      pen.drawImage(mask, ...patch, ...patch);
    }
  }
}
