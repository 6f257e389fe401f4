// Playing with stones, one to a cup: the fading games and classic.

import { enable, html, onPress } from "./dom.js";
import { sign, stone } from "./pieces.js";
import { COLOURS } from "./words.js";

/** Like NestPlay, it turns the server's legal moves into what each cup shows and does. */
export class StonePlay {
  armed = false;
  keys = "Arrow keys move round the board, and Enter places.";
  #game;
  #table;
  #anchor;

  constructor(game, table) {
    [this.#game, this.#table] = [game, table];
    this.#anchor = onPress(html("button", {}, sign("anchor"), "Anchor this stone"), () => {
      this.armed = !this.armed;
      table.changed(this.armed ? "arm" : "disarm");
    });
  }

  newTurn() {
    this.armed = false;
  }

  key() {}

  /** The move to make, or null to refuse the tap. */
  tap(cup) {
    return this.#moveIn(cup);
  }

  cup(cup, events) {
    const { match, seat: me } = this.#table.view;
    const seat = match.pieces[cup];
    const moved = events.find(({ event }) => event === "move");
    if (seat === undefined) {
      const isSent = this.#table.sent?.startsWith(cup);
      const leaving = moved?.sunk === cup && this.#stone(moved.seat, { sink: true });
      return { picture: isSent && this.#stone(me, { ghost: true }), leaving, label: "empty", open: !!this.#moveIn(cup) };
    }
    const looks = { cracked: match.cracked.includes(cup), anchored: match.anchored?.includes(cup) };
    const wins = match.line.includes(cup);
    const words = [`${COLOURS[seat]} ${this.#game.mark(seat, match.starter)}`, ...Object.keys(looks).filter((look) => looks[look])];
    return {
      picture: this.#stone(seat, { ...looks, wins, last: match.last?.startsWith(cup) }),
      landed: moved?.move.startsWith(cup) && ".stone",
      label: [...words, ...(wins ? ["in the winning line"] : [])].join(", "),
    };
  }

  hand(seat) {
    const { match, options } = this.#table.view;
    if (!match.hands) return { pictures: [this.#stone(seat)], label: this.#game.mark(seat, match.starter) };
    const [held] = match.hands[seat];
    const places = Array.from({ length: match.width }, (_, n) => (n < held ? this.#stone(seat) : html("i", { class: "socket" })));
    const anchor = options.anchor === "on" && sign("anchor", { spent: !match.anchors[seat] });
    return { pictures: [...places, anchor], label: `${held} in hand${match.anchors[seat] ? ", and the anchor" : ""}` };
  }

  tray() {
    enable(this.#anchor, this.#table.legal.some((move) => move.endsWith("+")));
    this.#anchor.ariaPressed = this.armed;
    return this.#game.hasRounds && this.#table.view.options.anchor === "on" ? [this.#anchor] : [];
  }

  advice() {
    const { match } = this.#table.view;
    if (this.armed) return "This stone will stay all round";
    if (match.cracked.some((cup) => match.pieces[cup] === match.turn)) return "Your cracked stone will sink";
    return "Pick an empty cup";
  }

  #moveIn(cup) {
    const move = cup + (this.armed ? "+" : "");
    return this.#table.legal.includes(move) ? move : null;
  }

  #stone(seat, looks) {
    return stone(seat, this.#game.mark(seat, this.#table.view.match.starter), looks);
  }
}
