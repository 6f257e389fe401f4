// The page's sentences about a room.

import { SIZES } from "./pieces.js";

export const COLOURS = ["Red", "Blue", "Green", "Gold"];
const SPOKEN = "Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey X‑ray Yankee Zulu".split(" ");

export const capital = (word) => String(word).replace(/^./, (first) => first.toUpperCase());

export const spell = (code) => [...code].map((letter) => SPOKEN[letter.charCodeAt(0) - 65]).join(" ");

/** Isolated, so that a name written from the right leaves the sentence round it alone. */
export const named = (name) => `\u2068${name}\u2069`;

export function summary(options, hasRounds) {
  const extras = [`Best of ${options.rounds}`, options.fade === "hidden" && "hidden fade", options.anchor === "on" && "anchors"];
  return [...(hasRounds ? extras : [`${options.players} players`]), `${options.timer} s a turn`].filter(Boolean).join(" · ");
}

function moveInWords({ move, sunk }) {
  const [from, to] = move.split("-");
  const [cup, size] = [from.slice(0, 2), SIZES[from[2]]];
  if (to) return `tackled: ${size} from ${cup} to ${to}.`;
  if (size) return `played ${size} in ${cup}.`;
  return `${from[2] ? "anchored" : "played"} ${cup}.${sunk ? ` ${sunk} sank.` : ""}`;
}

/** What a screen reader hears about an event. */
export function tell(event, view) {
  const who = (seat) => (seat === view.seat ? "You" : named(view.seats[seat].name));
  switch (event.event) {
    case "joined":
      return `${named(event.name)} joined.`;
    case "left":
      return `${named(event.name)} left${view.match ? ", and a bot has the seat" : ""}.`;
    case "move":
      return `${who(event.seat)} ${moveInWords(event)}`;
    case "skip":
      return `${who(event.seat)} had no move.`;
    case "stand-in":
      return event.why === "timeout" ? `${who(event.seat)} ran out of time, so a bot moved.` : "";
    case "round-over":
      return `${event.line.length ? `A line: ${event.line.join(", ")}. ` : ""}Score ${event.score.join(" to ")}.`;
    case "flame":
      return `${who(event.seat)} lit the flame.`;
    case "again":
      return `${who(event.seat)} asked to play again.`;
    default:
      return "";
  }
}
