// Pictures of stones and of nested pieces, from the shapes that index.html defines.

import { classes, svg } from "./dom.js";

export const SIZES = { s: "small", m: "medium", b: "big" };
// A size shown alone is centred, and still smaller than the next.
const LONE_BOXES = { s: "32 39 36 36", m: "8 9 84 84", b: "2 2 96 96" };

const use = (shape, name, more) => svg("use", { href: `#${shape}`, class: name, ...more });

const picture = (attributes, ...parts) => svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true, ...attributes }, ...parts);

/** `mark` is heart, cross or ring. Each key of `looks` is a class: cracked, anchored, last, wins... */
export function stone(seat, mark, looks = {}) {
  return picture(
    { class: classes({ piece: true, stone: true, ...looks }), "data-seat": seat },
    ["shadow", "body", "sheen"].map((layer) => use("stone", layer)),
    ["lip", "carving"].map((layer) => use(mark, layer)),
    looks.cracked && [use("crack", "crack edge"), use("crack", "crack")],
    looks.anchored && [
      svg("circle", { class: "badge", cx: 79, cy: 79, r: 16 }),
      use("anchor", "anchor", { transform: "translate(67 67) scale(.24)" }),
    ],
  );
}

export function slot(size, seat, looks = {}) {
  return svg(
    "g",
    { class: classes({ slot: true, [size]: true, ...looks }), "data-seat": seat },
    ["under", "face", "inlay"].map((layer) => use(`size-${size}`, layer)),
  );
}

export const nest = (...slots) => picture({ class: "piece" }, slots);

export function lonePiece(size, seat, looks = {}) {
  const attributes = { class: classes({ piece: true, lone: true, ...looks }), viewBox: LONE_BOXES[size] };
  return picture(attributes, slot(size, seat, { held: true }));
}

export const fullNest = (...seats) => nest(...["b", "m", "s"].map((size, n) => slot(size, seats[n], { held: true })));

/** The anchor, the Tackle or the flame. */
export const sign = (shape, looks = {}) => picture({ class: classes({ sign: true, [shape]: true, ...looks }) }, use(shape));
