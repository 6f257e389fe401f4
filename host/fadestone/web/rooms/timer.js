// The turn timer's ring, and the 3-2-1 that opens a round. The server keeps the real time.

import { $, announce, html } from "./dom.js";
import { play } from "./sounds.js";

const URGENT_S = 5;
const BEATS = 3;

export class Timer {
  #view;
  #lastBeat;

  constructor() {
    setInterval(() => this.#draw(), 100);
  }

  /** Null stops it. */
  follow(view) {
    this.#view = view;
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    $("countdown").hidden = view?.phase !== "countdown";
    $("timer").hidden = !view?.timer_s || !["turn", "match-over"].includes(view.phase);
    if (!view?.timer_s) return;
    const leftS = Math.max(0, view.endsAt - performance.now()) / 1000;
    if (view.phase === "countdown") this.#drawCountdown(view, Math.min(BEATS, Math.ceil((BEATS * leftS) / view.timer_s) || 1));
    else this.#drawRing(view, leftS);
  }

  #drawCountdown(view, count) {
    if (!this.#isNewBeat(view, count)) return;
    $("countdown").dataset.seat = view.match.starter;
    $("countdown").replaceChildren(html("span", {}, count));
    play("tick");
  }

  #drawRing(view, leftS) {
    const [timer, seconds] = [$("timer"), Math.ceil(leftS)];
    if (!this.#isNewBeat(view, seconds)) return;
    timer.style.setProperty("--left", Math.min(1, seconds / view.timer_s));
    const isUrgent = view.phase === "turn" && seconds <= URGENT_S;
    timer.dataset.seat = view.match.turn ?? "";
    timer.classList.toggle("urgent", isUrgent);
    timer.lastElementChild.textContent = seconds;
    timer.ariaLabel = `${seconds} seconds left`;
    if (!isUrgent || !seconds || view.match.turn !== view.seat) return;
    play("tick");
    if (seconds === URGENT_S) announce(`${URGENT_S} seconds left.`);
  }

  #isNewBeat(view, count) {
    const before = this.#lastBeat;
    this.#lastBeat = `${view.phase} ${view.ply} ${count}`;
    return before !== this.#lastBeat;
  }
}
