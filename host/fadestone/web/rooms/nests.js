// Playing with dots, triangles and squares: pick a size, then a cup; or lift a piece to Tackle.

import { $, enable, html, onPress, redraw, replay } from "./dom.js";
import { SIZES, lonePiece, nest, sign, slot } from "./pieces.js";
import { COLOURS, capital } from "./words.js";

const ORDER = Object.keys(SIZES);

const landing = (move) => (move.includes("-") ? move.slice(4) + move[2] : move);

export class NestPlay {
  keys = "1, 2 and 3 pick a size, and T the Tackle. Arrow keys move round the board, and Enter places.";
  #table;
  #size = null;
  #tackling = false;
  #lifted = null; // a slot, such as a1m
  #buttons = {};

  constructor(_game, table) {
    this.#table = table;
    for (const size of ORDER) this.#buttons[size] = onPress(html("button"), () => this.#pick(size));
    this.#buttons.tackle = onPress(html("button", {}, sign("tackle"), "Tackle"), () => this.#toggleTackle());
  }

  newTurn() {
    [this.#size, this.#tackling, this.#lifted] = [null, false, null];
  }

  key(key) {
    this.#buttons[key === "t" ? "tackle" : ORDER[key - 1]]?.click();
  }

  /** The move to make; null to refuse the tap; undefined if it only lifted or put back. */
  tap(cup) {
    const move = this.#moveIn(cup);
    if (move) return move;
    const liftable = this.#liftable(cup);
    if (this.#lifted?.startsWith(cup)) {
      [this.#lifted, this.#tackling] = [null, false];
      return this.#table.changed("putBack");
    }
    if (liftable.length === 1 && (this.#size || this.#tackling)) {
      [this.#lifted, this.#size, this.#tackling] = [liftable[0], liftable[0][2], true];
      return this.#table.changed("lift");
    }
    if (!this.#size) replay($("tray"), "wanted");
    return null;
  }

  cup(cup, events) {
    const { match, seat: me } = this.#table.view;
    const move = this.#moveIn(cup);
    const liftable = this.#tackling && !this.#lifted ? this.#liftable(cup) : [];
    const [last, sent] = [match.last, this.#table.sent].map((written) => written && landing(written));
    const words = [];
    const slots = ORDER.map((size) => {
      const name = cup + size;
      const seat = match.pieces[name];
      if (name === sent) return slot(size, me, { held: true, ghost: true });
      if (seat === undefined) return slot(size, me, { open: move && size === this.#size });
      const looks = { wins: match.line.includes(name), lifted: name === this.#lifted };
      words.push(`${SIZES[size]} ${COLOURS[seat]}${looks.lifted ? " lifted" : ""}${looks.wins ? " winning" : ""}`);
      return slot(size, seat, { held: true, last: name === last, liftable: liftable.includes(name), ...looks });
    });
    const hasLanded = events.some(({ event }) => event === "move") && last.startsWith(cup);
    return {
      picture: nest(...slots.reverse()),
      landed: hasLanded && ".last",
      label: words.join(", ") || "empty",
      open: !!move,
      usable: !!(this.#size || this.#tackling) && this.#liftable(cup).length > 0,
    };
  }

  hand(seat) {
    const { hands, tackles } = this.#table.view.match;
    const pictures = ORDER.flatMap((size, n) => [lonePiece(size, seat, { spent: !hands[seat][n] }), html("b", {}, hands[seat][n])]);
    const counts = ORDER.map((size, n) => `${hands[seat][n]} ${SIZES[size]}`).join(", ");
    return { pictures: [...pictures, sign("tackle", { spent: !tackles[seat] })], label: `${counts}${tackles[seat] ? ", and the Tackle" : ""}` };
  }

  tray() {
    const { legal, view } = this.#table;
    ORDER.forEach((size, n) => {
      const [button, left] = [this.#buttons[size], view.match.hands[view.seat][n]];
      redraw(button, lonePiece(size, view.seat), `${capital(SIZES[size])} ×${left}`);
      button.ariaLabel = `${capital(SIZES[size])}, ${left} left`;
      button.ariaPressed = size === this.#size;
      enable(button, legal.some((move) => move[2] === size));
    });
    this.#buttons.tackle.ariaPressed = this.#tackling;
    enable(this.#buttons.tackle, legal.some((move) => move.includes("-")));
    return Object.values(this.#buttons);
  }

  advice() {
    if (this.#lifted) return "Tackle: pick where it goes";
    if (this.#tackling) return this.#size ? `Tackle: lift a ${SIZES[this.#size]} piece of yours` : "Tackle: pick a size, and lift your piece";
    if (this.#size) return `Pick a cup for your ${SIZES[this.#size]} piece`;
    return this.#table.legal.every((move) => move.includes("-")) ? "Only the Tackle is left to you" : "Pick a size, then a cup";
  }

  #pick(size) {
    const ofSize = this.#table.legal.filter((move) => move[2] === size);
    const tackles = ofSize.filter((move) => move.includes("-"));
    const meantToTackle = this.#tackling && !this.#size && tackles.length > 0;
    [this.#size, this.#lifted, this.#tackling] = [size, null, meantToTackle || tackles.length === ofSize.length];
    this.#table.changed(size);
  }

  #toggleTackle() {
    [this.#size, this.#lifted, this.#tackling] = [null, null, !this.#tackling];
    this.#table.changed(this.#tackling ? "arm" : "disarm");
  }

  #moveIn(cup) {
    const move = this.#lifted ? `${this.#lifted}-${cup}` : !this.#tackling && cup + this.#size;
    return this.#table.legal.includes(move) ? move : null;
  }

  #liftable(cup) {
    const slots = (this.#size ? [this.#size] : ORDER).map((size) => cup + size);
    return slots.filter((name) => this.#table.legal.some((move) => move.startsWith(`${name}-`)));
  }
}
