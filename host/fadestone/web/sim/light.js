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
  #painting = false;

  constructor(board) {
    this.#board = board;
    const root = document.documentElement.style;
    root.setProperty("--aspect", board.height / 100);
    root.setProperty("--glow-radius", board.glow.radius);
    root.setProperty("--glow-strength", board.glow.strength);
    byId("stone").src = "art/stone.png";
    Promise.all([load("art/body.png"), load("art/core.png")]).then((images) => {
      new ResizeObserver(() => this.#resize(images)).observe(byId("slate"));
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
    this.#paint();
  }

  #paint() {
    this.#painting = false;
    const heat = (colour) => Array(3).fill(Math.max(...colour) ** 3 / 255 ** 2);
    this.#layer(byId("body"), this.#masks[0], this.#colours);
    this.#layer(byId("core"), this.#masks[1], this.#colours.map(heat));
    const glow = byId("glow");
    glow.getContext("2d").drawImage(byId("body"), 0, 0, glow.width, glow.height);
  }

  #layer(canvas, mask, colours) {
    const pen = canvas.getContext("2d");
    const unit = canvas.width / 100;
    pen.globalCompositeOperation = "source-over";
    pen.fillStyle = "black";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    colours.forEach((colour, index) => {
      pen.fillStyle = `rgb(${colour})`;
      pen.fillRect(...this.#board.patches[index].map((length) => length * unit));
    });
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(mask, 0, 0);
  }
}
